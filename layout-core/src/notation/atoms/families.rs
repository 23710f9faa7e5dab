//! From an atom's name to its layouts, as text.

use crate::tables::{
    AtomName, COPY_ATOMS, MMA_ATOMS, OTHER_VENDORS_MMA_ATOMS, Row, TCGEN05_FAMILIES, TMEM_SHAPES,
    Tcgen05Family, TmemShape, UNNAMED_INPUTS, WGMMA_FAMILIES, member_name,
};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// The step from a lane of tensor memory to the next, in bits: 2¹⁶ columns of 32.
const LANE: usize = 1 << 21;

/// Atoms whose names differ only in numbers, or one whose name has none.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static &'static str,
    pub is_mma: bool,
    is_struct: bool,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    Fixed(&'static Row),
    Wgmma(&'static str),
    Tcgen05(&'static Tcgen05Family),
    Tmem(&'static TmemShape),
}

/// An atom, with its layouts in the notation.
pub struct Member {
    pub name: AtomName,
    pub fields: String,
    /// Those that are not among its fields, by name.
    pub parts: Vec<(&'static str, String)>,
}

pub fn families() -> Vec<Family> {
    let mut all = Vec::new();
    let mut add = |name, is_mma, is_struct, rule| all.push(Family { name, is_mma, is_struct, rule });
    let [amd, intel] = OTHER_VENDORS_MMA_ATOMS;
    for (rows, is_mma, is_struct) in
        [(MMA_ATOMS, true, true), (amd, true, false), (intel, true, false), (COPY_ATOMS, false, true)]
    {
        for row in rows {
            for name in row.names {
                add(name, is_mma, is_struct, Rule::Fixed(row));
            }
        }
    }
    for (name, fields) in WGMMA_FAMILIES {
        add(name, true, true, Rule::Wgmma(fields));
    }
    for family in TCGEN05_FAMILIES {
        add(&family.described.0, true, true, Rule::Tcgen05(family));
    }
    for shape in TMEM_SHAPES {
        for name in &shape.names {
            add(name, false, false, Rule::Tmem(shape));
        }
    }
    all
}

/// The family of a name, and the atom if the family has one of those numbers.
pub fn find(name: &str) -> Option<(Family, Option<Member>)> {
    // A macro asks about each of the user's names.
    if !name.starts_with(char::is_uppercase) || name.len() < "UniversalFMA".len() {
        return None;
    }
    for family in families() {
        if let Some(written) = family.numbers_in(name) {
            let numbers: Vec<_> = written.split(',').map_while(|number| number.parse().ok()).collect();
            let is_right = family.has(&numbers) && member_name(family.name, &numbers).as_str() == name;
            return Some((family, is_right.then(|| family.member(&numbers))));
        }
    }
    None
}

impl Family {
    /// What stands in the place of the numbers, if the rest of `name` is this family's.
    fn numbers_in<'a>(&self, name: &'a str) -> Option<&'a str> {
        match self.rule {
            Rule::Fixed(_) => (name == *self.name).then_some(""),
            Rule::Tcgen05(_) if name == *self.name => Some(""),
            Rule::Tcgen05(_) => name.strip_prefix(self.name)?.strip_prefix('<')?.strip_suffix('>'),
            Rule::Wgmma(_) | Rule::Tmem(_) => {
                let (before, after) = self.name.split_once("Nx")?;
                name.strip_prefix(before)?.strip_suffix(after)?.strip_suffix('x')
            }
        }
    }

    /// The names of the numbers in its `<…>`.
    pub fn parameters(&self) -> &'static [&'static str] {
        if let Rule::Tcgen05(family) = self.rule { family.parameters } else { &[] }
    }

    fn has(&self, numbers: &[usize]) -> bool {
        match (self.rule, numbers) {
            (Rule::Fixed(_), []) => true,
            (Rule::Wgmma(_), &[n @ 8..=256]) => {
                n % if self.name.contains("_S32") && n > 24 { 16 } else { 8 } == 0
            }
            (Rule::Tcgen05(family), _) => {
                numbers.len() == family.parameters.len() && family.sizes.allow(numbers)
            }
            // A warp has 128 registers for it.
            (Rule::Tmem(shape), &[n]) => {
                n.is_power_of_two() && n <= 128 * 32 * 32 / (shape.lanes * shape.bits)
            }
            _ => false,
        }
    }

    /// What `has` asks, in words that go on from the name.
    pub fn needs(&self) -> &'static str {
        match self.rule {
            Rule::Fixed(_) => "",
            Rule::Wgmma(_) => {
                "needs an N that is a multiple of 8 up to 256, and for integers 8, 24 or a multiple of 16"
            }
            Rule::Tcgen05(family) => family.sizes.needs(family.parameters.len()),
            Rule::Tmem(_) => {
                "needs an N that is a power of two up to 128, for 16dp128b up to 64, and for 16dp256b up to 32"
            }
        }
    }

    /// The name of one of its atoms.
    pub fn example(&self) -> String {
        let tried: [&[usize]; 5] = [&[], &[32], &[128, 32], &[256, 32], &[128, 32, 32]];
        let numbers = tried.into_iter().find(|numbers| self.has(numbers)).unwrap_or_default();
        member_name(self.name, numbers).as_str().into()
    }

    /// The types that A and B may have, if the name leaves them out.
    pub fn inputs(&self) -> Option<&'static str> {
        match self.rule {
            Rule::Tcgen05(family) => Some(family.inputs),
            _ => UNNAMED_INPUTS.iter().find(|row| row.0 == *self.name).map(|row| row.1),
        }
    }

    /// `has` must allow the numbers.
    fn member(&self, numbers: &[usize]) -> Member {
        let mut name = AtomName { family: self.name, numbers: [0; 3], is_struct: self.is_struct };
        for (place, &number) in numbers.iter().enumerate() {
            name.numbers[place] = number as u16;
        }
        let (fields, parts) = match self.rule {
            Rule::Fixed(row) => {
                (row.fields.into(), row.parts.iter().map(|&(part, layout)| (part, layout.into())).collect())
            }
            Rule::Wgmma(fields) => (filled(fields, &[('N', numbers[0]), ('G', numbers[0] / 8)]), Vec::new()),
            Rule::Tcgen05(family) => {
                let (m, n) = (numbers[0], numbers[1]);
                let fields = filled(family.described.1, &[('M', m), ('N', n), ('m', m / 2), ('n', n / 2)]);
                (fields, in_tensor_memory(family, m / family.blocks, n, *numbers.get(2).unwrap_or(&32)))
            }
            Rule::Tmem(shape) => tmem_copy(shape, self.name, numbers[0]),
        };
        Member { name, fields, parts }
    }
}

fn filled(text: &str, values: &[(char, usize)]) -> String {
    values.iter().fold(text.into(), |text, (letter, value)| text.replace(*letter, &value.to_string()))
}

/// Where one block, which has `rows` of M, keeps its operands. Each layout counts its own elements.
fn in_tensor_memory(
    family: &Tcgen05Family,
    rows: usize,
    n: usize,
    vector: usize,
) -> Vec<(&'static str, String)> {
    let (name, k) = (family.described.0, family.k);
    // One block alone puts 16 of 64 rows in each quarter of the 128 lanes.
    let by_row = |columns: usize, lane: usize| match (family.blocks, rows) {
        (1, 64) => format!("((16,4),{columns}):(({lane},32*{lane}),1)"),
        _ => format!("(128,{columns}):({lane},1)"),
    };
    let sums = match (family.blocks, rows, LANE / 32) {
        (2, 64, lane) => format!("(64,({n}/2,2)):({lane},(1,64*{lane}))"),
        (.., lane) => by_row(n, lane),
    };
    let mut parts = Vec::from([("TMEM_C", sums)]);
    if name.ends_with("TS") {
        // K is 256 bits.
        parts.push(("TMEM_A", by_row(k, LANE / (256 / k))));
    }
    // With 64 rows a block the scales lie otherwise, and no tool was at hand to say how.
    if name.starts_with("SM100_MMA_MX") && rows == 128 {
        for (part, rows) in [("TMEM_SFA", rows), ("TMEM_SFB", n.next_multiple_of(128))] {
            let lane = LANE / 8;
            parts.push((
                part,
                format!("(((32,{rows}/32),4),({vector},{k}/{vector})):((({lane},4),32*{lane}),(0,1))"),
            ));
        }
    }
    parts
}

/// Bits are numbered along the lanes of tensor memory, all of which every thread names.
fn tmem_copy(shape: &TmemShape, name: &str, n: usize) -> (String, Vec<(&'static str, String)>) {
    let TmemShape { lanes, bits, threads, values, .. } = shape;
    let memory = format!("(32,{lanes}*{bits}*{n}):(0,1)");
    let registers = filled(&format!("make_layout({threads}, coalesce({values}))"), &[('N', n)]);
    let (source, destination) =
        if name.contains("LOAD") { (&memory, &registers) } else { (&registers, &memory) };
    let addresses = match name.ends_with("_16b") {
        true => format!("((16,{bits}*{n}/16),{lanes}):((1,32),{LANE})"),
        false => format!("({bits}*{n},{lanes}):(1,{LANE})"),
    };
    (format!("({source}, {destination}, {memory})"), Vec::from([("VAL", addresses)]))
}
