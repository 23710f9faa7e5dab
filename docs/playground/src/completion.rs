//! Completions and signatures, from the library's tables.

use layout_dsl::eval;
use layout_dsl::inspect::script::{named, statements};
use layout_dsl::notation::linear::{self, Takes};
use layout_dsl::notation::{Family, Function, Parameter, families};
use serde_json::{Value, json};

const LISTED: usize = 40;

/// Names, operands and summaries; see `build.rs`.
const FUNCTIONS: &[(&str, &[&str], &str)] = include!(concat!(env!("OUT_DIR"), "/functions.rs"));

struct Signature {
    name: &'static str,
    operands: Vec<String>,
    summary: &'static str,
}

fn signatures() -> impl Iterator<Item = Signature> {
    let algebra = FUNCTIONS.iter().map(|&(name, operands, summary)| {
        let parameters = Function::named(name).map_or(&[][..], |function| function.parameters);
        let spell = |(index, operand): (usize, &&str)| match parameters.get(index) {
            Some(Parameter::Projection) if index + 1 < parameters.len() => operand.to_string(),
            Some(Parameter::Optional | Parameter::Profile | Parameter::Projection) => format!("[{operand}]"),
            Some(Parameter::Rest) => format!("[{operand}…]"),
            Some(Parameter::Packed(count)) => format!("{count} {operand}…"),
            _ => operand.to_string(),
        };
        Signature { name, operands: operands.iter().enumerate().map(spell).collect(), summary }
    });
    let spell = |&(operand, takes): &(&str, Takes)| match takes {
        Takes::OptionalNumbers => format!("[{operand}]"),
        _ => operand.into(),
    };
    algebra.chain(linear::Function::ALL.iter().map(move |function| Signature {
        name: function.name(),
        operands: function.parameters().iter().map(spell).collect(),
        summary: "",
    }))
}

/// The word that `text` ends with.
fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..]
}

/// Of each bracket that is open, outermost first: the word before it, and the commas since.
fn open_brackets(text: &str) -> Vec<(&str, usize)> {
    let mut open = Vec::<(&str, usize)>::new();
    for (at, c) in text.char_indices() {
        match (c, open.last_mut()) {
            ('(' | '<', _) => open.push((last_word(&text[..at]), 0)),
            (')' | '>', _) => drop(open.pop()),
            (',', Some((_, commas))) => *commas += 1,
            _ => {}
        }
    }
    open
}

enum Candidate {
    Word(String),
    Function(Signature),
    Atom(Family),
}

impl Candidate {
    fn name(&self) -> &str {
        match self {
            Candidate::Word(word) => word,
            Candidate::Function(signature) => signature.name,
            Candidate::Atom(family) => family.name,
        }
    }

    fn json(&self) -> Value {
        let (insert, signature, summary) = match self {
            Candidate::Word(word) => (word.clone(), String::new(), String::new()),
            Candidate::Function(Signature { name, operands, summary }) => {
                (format!("{name}("), format!("({})", operands.join(", ")), summary.to_string())
            }
            Candidate::Atom(family) => {
                let sizes = family.parameters().join(",");
                let sizes = if sizes.is_empty() { sizes } else { format!("<{sizes}>") };
                (family.example(), sizes, describe(family).unwrap_or_default())
            }
        };
        json!({ "name": self.name(), "insert": insert, "signature": signature, "summary": summary })
    }
}

fn describe(family: &Family) -> Option<String> {
    let part = |part| eval(&format!("atom({}, {part})", family.example())).ok();
    let threads = part("THR")?.as_layout()?.size();
    let threads = format!("{threads} thread{}", if threads == 1 { "" } else { "s" });
    Some(match (family.is_mma, family.needs()) {
        (true, "") => {
            let shape = part("SHAPE")?.to_integers()?;
            format!("An MMA of {}, by {threads}.", crate::panel::joined(&shape).replace(',', "×"))
        }
        (true, needs) => format!("MMAs by {threads}. It {needs}."),
        (false, "") => format!("A copy by {threads}."),
        (false, needs) => format!("Copies by {threads}. It {needs}."),
    })
}

/// What may stand as this operand, if that is no expression.
fn words(function: &str, index: usize) -> Option<Vec<Candidate>> {
    let atoms =
        |keep: fn(&Family) -> bool| Some(families().into_iter().filter(keep).map(Candidate::Atom).collect());
    if (function, index) == ("atom", 0) {
        return atoms(|_| true);
    }
    match Function::named(function)?.parameters.get(index)? {
        Parameter::MmaAtom => atoms(|family| family.is_mma),
        Parameter::CopyAtom => atoms(|family| !family.is_mma),
        Parameter::Keyword(words) => {
            Some(words.iter().map(|word| Candidate::Word(word.to_string())).collect())
        }
        // Such as `a side (A or B)`.
        Parameter::Label(expected) => {
            let words = expected.split_once('(')?.1.split([',', ' ', ')']);
            Some(
                words
                    .filter(|word| !["", "or"].contains(word))
                    .map(|word| Candidate::Word(word.into()))
                    .collect(),
            )
        }
        _ => None,
    }
}

pub fn complete(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap_or_default();
    if line.contains('#') || before.len() > layout_dsl::limits::TEXT_LENGTH {
        return json!({ "word": "", "items": [] });
    }
    let (word, mut earlier) = (last_word(line), statements(before));
    let current = earlier.pop().map_or("", |last| &before[last.start..]);
    let open = open_brackets(current);

    let mut candidates =
        open.last().and_then(|&(function, index)| words(function, index)).unwrap_or_else(|| {
            let names = earlier.into_iter().filter_map(|bytes| named(&before[bytes]));
            let names: std::collections::BTreeSet<_> = names.map(|(name, _)| name.to_string()).collect();
            names.into_iter().map(Candidate::Word).chain(signatures().map(Candidate::Function)).collect()
        });
    // A name may be found by any of its parts, but those that start so come first.
    let sought = word.to_lowercase();
    let place = |candidate: &Candidate| {
        let name = candidate.name().to_lowercase();
        if name.starts_with(&sought) { Some(name != sought) } else { None }
            .map(u8::from)
            .or((name.contains(&format!("_{sought}")) && !sought.is_empty()).then_some(2))
    };
    let is_number = word.trim_start_matches('_').starts_with(|c: char| c.is_ascii_digit()) || word == "_";
    candidates.retain(|candidate| {
        place(candidate).is_some() && (!is_number || matches!(candidate, Candidate::Atom(_)))
    });
    candidates.sort_by_cached_key(place);

    let call = open.iter().rev().find_map(|&(name, index)| {
        let Signature { name, operands, summary } = signatures().find(|known| known.name == name)?;
        let is_open_ended = operands.last().is_some_and(|last| last.contains('…'));
        let active = if is_open_ended { index.min(operands.len() - 1) } else { index };
        Some(json!({ "name": name, "operands": operands, "active": active, "summary": summary }))
    });
    let items: Value = candidates.iter().take(LISTED).map(Candidate::json).collect();
    json!({ "word": word, "items": items, "call": call })
}
