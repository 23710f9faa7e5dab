//! What an operand's type looks like in the notation. It is a constant, so it serves messages at
//! compile time as well as printing.

use crate::base::error::Text;

#[derive(Clone, Copy)]
pub enum Form {
    Static(i64),
    RunTime,
    Wild,
    /// A word of the notation, or the name of an atom.
    Name(&'static str),
    Tuple(&'static [Form]),
    /// `scale@axis`
    Basis(&'static Form, i64),
    Record(RecordForm, &'static [Form]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum RecordForm {
    /// Shape and stride.
    Strided,
    /// Swizzle, offset and layout.
    Swizzled,
    /// Start and layout.
    Moved,
    /// Origin and layout.
    WithOrigin,
    /// Offset and layout.
    Placed,
    Swizzle,
    ByteSwizzle,
    /// The tuple of a call's further operands, whose last is a tuple of more.
    Packed,
    /// Printed as a call of this name.
    Call(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As CuTe prints: `_4` is static and `4` is not.
    Cute,
    /// As the notation reads: `4` is static and `{4}` is not.
    Input,
    /// With no marks.
    Bare,
}

impl Form {
    /// `values` are the run-time leaves from left to right; one that is missing prints as `?`.
    pub const fn write<const N: usize>(&self, values: &mut &[i64], style: Style, out: &mut Text<N>) {
        match *self {
            Form::Static(value) => {
                if matches!(style, Style::Cute) {
                    out.byte(b'_');
                }
                out.number(value);
            }
            Form::RunTime => {
                let [value, rest @ ..] = *values else { return out.byte(b'?') };
                *values = rest;
                let braces = matches!(style, Style::Input);
                out.word(if braces { "{" } else { "" });
                out.number(*value);
                out.word(if braces { "}" } else { "" });
            }
            Form::Wild => out.byte(b'_'),
            Form::Name(name) => out.word(name),
            Form::Tuple(items) if holds_layout(items) => list(["<", ",", ">"], items, values, style, out),
            Form::Tuple(items) => list(["(", ",", ")"], items, values, style, out),
            Form::Basis(scale, axis) => {
                scale.write(values, style, out);
                out.byte(b'@');
                out.number(axis);
            }
            Form::Record(record, fields) => match record {
                RecordForm::Strided => list(["", ":", ""], fields, values, style, out),
                RecordForm::Swizzled => list(["", " o ", ""], fields, values, style, out),
                RecordForm::Moved if matches!(style, Style::Input) => {
                    list(["starting_at(", ", ", ")"], fields, values, style, out);
                }
                RecordForm::Placed if matches!(style, Style::Input) => {
                    list(["placed(", ", ", ")"], fields, values, style, out);
                }
                RecordForm::Moved | RecordForm::Placed => {
                    fields[0].write(values, Style::Bare, out);
                    out.word(" + ");
                    fields[1].write(values, style, out);
                }
                RecordForm::WithOrigin => {
                    let mut origin = *values;
                    // Only steps over the origin's values.
                    fields[0].write(values, style, &mut Text::<8>::new());
                    if matches!(style, Style::Input) {
                        out.word("with_origin(");
                        fields[1].write(values, style, out);
                        out.word(", ");
                        fields[0].write(&mut origin, style, out);
                        out.byte(b')');
                    } else {
                        fields[1].write(values, style, out);
                    }
                }
                RecordForm::Packed => fields[0].write(values, style, out),
                RecordForm::Swizzle => list(["Sw<", ",", ">"], fields, values, Style::Bare, out),
                RecordForm::ByteSwizzle => list(["ByteSw<", ",", ">"], fields, values, Style::Bare, out),
                RecordForm::Call(name) => {
                    out.word(name);
                    list(["(", ", ", ")"], fields, values, style, out);
                }
            },
        }
    }

    /// Writes a first operand and, if there is one, the tuple of the others, without the optional
    /// ones that are left out.
    pub const fn write_operands<const N: usize>(
        operands: &[Form],
        values: &mut &[i64],
        style: Style,
        out: &mut Text<N>,
    ) {
        let [first, rest @ ..] = operands else { return };
        first.write(values, style, out);
        let (mut others, packed): (&[Form], &[Form]) = match rest {
            [Form::Record(RecordForm::Packed, [Form::Tuple([others @ .., Form::Tuple(packed)])])] => {
                (others, packed)
            }
            [Form::Tuple(others)] | [Form::Record(RecordForm::Packed, [Form::Tuple(others)])] => {
                (others, &[])
            }
            _ => return,
        };
        while let ([given @ .., Form::Wild | Form::Tuple([])], []) = (others, packed) {
            others = given;
        }
        if !others.is_empty() {
            list([", ", ", ", ""], others, values, style, out);
        }
        if !packed.is_empty() {
            list([", ", ", ", ""], packed, values, style, out);
        }
    }

    /// The layout inside any origin, and how many run-time leaves come before its own.
    pub const fn without_origin(&self) -> (&Form, usize) {
        let Form::Record(RecordForm::WithOrigin, [Form::Tuple(origin), layout]) = self else {
            return (self, 0);
        };
        let (mut entries, mut count) = (*origin, 0);
        while let [entry, rest @ ..] = entries {
            count += matches!(entry, Form::RunTime) as usize;
            entries = rest;
        }
        (layout, count)
    }

    /// The size of a shape, if its static extents settle that.
    pub const fn product(&self) -> Option<i64> {
        let Form::Tuple(mut items) = *self else {
            return if let Form::Static(extent) = *self { Some(extent) } else { None };
        };
        let mut product = Some(1i64);
        while let [item, rest @ ..] = items {
            product = match (product, item.product()) {
                (_, Some(0)) => return Some(0),
                (Some(product), Some(extent)) => product.checked_mul(extent),
                _ => None,
            };
            items = rest;
        }
        product
    }

    pub const fn rank(&self) -> usize {
        match self {
            Form::Tuple(items) => items.len(),
            _ => 1,
        }
    }
}

const fn holds_layout(mut items: &[Form]) -> bool {
    while let [item, rest @ ..] = items {
        if matches!(item, Form::Record(..)) {
            return true;
        }
        items = rest;
    }
    false
}

#[inline(never)]
const fn list<const N: usize>(
    [open, between, close]: [&str; 3],
    mut items: &[Form],
    values: &mut &[i64],
    style: Style,
    out: &mut Text<N>,
) {
    out.word(open);
    while let [item, rest @ ..] = items {
        item.write(values, style, out);
        out.word(if rest.is_empty() { "" } else { between });
        items = rest;
    }
    out.word(close);
}
