//! The page's state, checked. Anyone can write a link, so each value arrives as text.

use layout_dsl::limits::TEXT_LENGTH;
use serde_json::Value;

pub const VIEWS: [&str; 8] =
    ["threads", "boxes", "scales", "tiles", "offsets", "hardware", "banks", "conflicts"];

pub struct Request {
    pub text: String,
    /// The statement that is drawn is the last one that starts by this line, counted from 1.
    pub line: usize,
    pub view: Option<&'static str>,
    pub bits: Option<u32>,
    pub tile: Option<Vec<i64>>,
    pub shape: Option<String>,
    /// The element at the top left of each picture.
    pub starts: Vec<Option<[i64; 2]>>,
}

fn integers(text: &str) -> Option<Vec<i64>> {
    text.trim()
        .trim_matches(['(', ')'])
        .split([',', 'x', '×'])
        .map(|entry| entry.trim().parse().ok())
        .collect()
}

/// `None` if it is left out or empty.
fn setting<T>(value: &Value, rule: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let refusal = |text| format!("{rule}, not `{}`", layout_dsl::notation::shortened(text, 40));
    value
        .as_str()
        .filter(|text| !text.is_empty())
        .map(|text| read(text).ok_or_else(|| refusal(text)))
        .transpose()
}

impl Request {
    pub fn read(json: &str) -> Result<Self, String> {
        let json: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let text = json["text"].as_str().unwrap_or_default();
        if text.len() > TEXT_LENGTH {
            return Err(format!("the text is past the limit of {TEXT_LENGTH} bytes"));
        }
        let start =
            |start| setting(start, "`start` is a row and a column", |text| integers(text)?.try_into().ok());
        let others = json["others"].as_array().into_iter().flatten();
        Ok(Request {
            text: text.into(),
            line: setting(&json["line"], "`line` is a number", |text| text.parse().ok())?
                .unwrap_or(usize::MAX),
            view: setting(&json["view"], &format!("`view` is one of {}", VIEWS.join(", ")), |text| {
                VIEWS.into_iter().find(|view| *view == text)
            })?,
            bits: setting(&json["bits"], "an element's bits are a power of two up to 128", |text| {
                text.trim().parse().ok().filter(|bits: &u32| bits.is_power_of_two() && *bits <= 128)
            })?,
            tile: setting(&json["tile"], "a tile is extents such as 16,8", integers)?,
            shape: setting(&json["shape"], "a shape is extents such as 128,64", |text| {
                layout_dsl::inspect::from_mlir("", Some(text)).ok().map(|_| text.into())
            })?,
            starts: [&json["start"]].into_iter().chain(others).map(start).collect::<Result<_, _>>()?,
        })
    }
}
