//! Errors that show the parameter, dim or basis at fault in place of whole operands, which are
//! too long to read.

use super::DynLinear;
use crate::base::error::{Error, Fault, Operands, Why};

/// A piece of what an error shows between the operation's parentheses.
#[derive(Clone, Copy)]
pub enum Shown<'a> {
    Text(&'a str),
    /// `name = 4`
    Number(&'a str, i64),
    /// `name = (4,8)`
    List(&'a str, &'a [i64]),
    /// The basis in this column: `lane=4 -> (0,2)`.
    Basis(&'a DynLinear, usize),
}

/// The name of the operation that refuses.
#[derive(Clone, Copy)]
pub struct Operation(pub &'static str);

impl Operation {
    #[cold]
    pub const fn refuse<T>(self, shown: &[Shown], why: Why, numbers: [i64; 2]) -> Result<T, Error> {
        Err(self.error(shown, why, numbers))
    }

    #[cold]
    #[inline(never)]
    pub const fn error(self, shown: &[Shown], why: Why, numbers: [i64; 2]) -> Error {
        let mut text = Operands::new();
        each!(index, 0..shown.len(), {
            text.word(if index == 0 { "" } else { ", " });
            shown[index].write(&mut text);
        });
        Error::from_text(self.0, Fault::new(why, numbers[0], numbers[1]), text.as_str())
    }

    #[inline(never)]
    pub const fn log2(self, shown: Shown, size: i64) -> Result<u32, Error> {
        if size > 0 && size.count_ones() == 1 {
            Ok(size.trailing_zeros())
        } else {
            self.refuse(&[shown], Why::NotAPowerOfTwo, [size, 0])
        }
    }

    pub const fn log2_of(self, name: &str, size: i64) -> Result<u32, Error> {
        self.log2(Shown::Number(name, size), size)
    }

    #[inline(never)]
    pub const fn expect_range(self, name: &str, number: i64, least: i64, most: i64) -> Result<(), Error> {
        if least <= number && number <= most {
            return Ok(());
        }
        let why = if least == most { Why::ParameterValue } else { Why::ParameterRange };
        self.refuse(&[Shown::Number(name, number)], why, [least, most])
    }

    /// The log₂ of a power of two from `least` to `most`.
    #[inline(never)]
    pub const fn log2_within(self, name: &str, size: i64, least: i64, most: i64) -> Result<u32, Error> {
        attempt!(self.expect_range(name, size, least, most));
        self.log2_of(name, size)
    }

    pub const fn expect_multiple(self, name: &str, number: i64, factor: i64) -> Result<(), Error> {
        if number % factor == 0 {
            return Ok(());
        }
        self.refuse(&[Shown::Number(name, number)], Why::ParameterMultiple, [factor, number])
    }

    #[inline(never)]
    pub const fn expect_entries(self, name: &str, list: &[i64], count: usize) -> Result<(), Error> {
        if list.len() == count {
            return Ok(());
        }
        self.refuse(&[Shown::List(name, list)], Why::EntryCount, [list.len() as i64, count as i64])
    }

    /// Checks that `sizes` are `rank` powers of two.
    pub const fn expect_sizes(self, name: &str, sizes: &[i64], rank: usize) -> Result<(), Error> {
        attempt!(self.expect_entries(name, sizes, rank));
        each!(index, 0..rank, {
            attempt!(self.log2(Shown::List(name, sizes), sizes[index]));
        });
        Ok(())
    }
}

impl Shown<'_> {
    const fn write(self, text: &mut Operands) {
        match self {
            Shown::Text(words) => text.word(words),
            Shown::Number(name, number) => {
                text.word(name);
                text.word(" = ");
                text.number(number);
            }
            Shown::List(name, numbers) => {
                text.word(name);
                text.word(" = ");
                write_list(numbers, text);
            }
            Shown::Basis(layout, column) => {
                let dim = layout.ins.dim_of_bit(column as u32);
                text.word(layout.ins.name(dim).as_str());
                text.byte(b'=');
                text.number(1 << (column as u32 - layout.ins.start(dim)));
                text.word(" -> ");
                match layout.outs.unpack(layout.columns[column]).as_slice() {
                    [only] => text.number(*only),
                    numbers => write_list(numbers, text),
                }
            }
        }
    }
}

#[inline(never)]
const fn write_list(numbers: &[i64], text: &mut Operands) {
    text.byte(b'(');
    each!(index, 0..numbers.len(), {
        text.word(if index == 0 { "" } else { "," });
        text.number(numbers[index]);
    });
    text.byte(b')');
}

/// Panics with the refusal's message, which in a constant fails the build.
#[track_caller]
pub const fn or_panic<T: Copy>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic_with(&error),
    }
}

#[cold]
#[track_caller]
pub const fn panic_with(error: &Error) -> ! {
    panic!("{}", error.message().as_str())
}
