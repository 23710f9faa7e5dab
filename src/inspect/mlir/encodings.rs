//! The call that each attribute stands for.

use super::fault;
use super::syntax::{Aliases, Attribute, Cursor, Type};
use crate::inspect::expression::refusal;
use crate::inspect::{Result, joined};
use crate::limits::{LINEAR_BITS, LINEAR_DIMS};
use crate::linear::DynLinear;
use crate::notation::linear::located;
use crate::{Error, Why};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

const DIALECTS: [&str; 4] = ["ttg", "triton_gpu", "ttig", "triton_intel_gpu"];
/// Keys that do not change the layout. `A`, `B` and `C` are what Intel derives from the others.
const WITHOUT_EFFECT: [&str; 6] = ["versionMinor", "alignment", "fp4KPack", "A", "B", "C"];
const NO_SHAPE: &str = "is an attribute of Triton's, which lacks the tensor's shape; \
    give that with `--shape 128,64`, or write `tensor<128x64xf16, …>`";
const UNKNOWN: &str = "is none of `blocked`, `nvidia_mma`, `amd_mfma`, `dot_op`, `slice`, `linear`, `swizzled_shared`, \
    `nvmma_shared`, `shared_linear`, `dpas` and `subgroup_2d_block`";

type Bases = Vec<Vec<i64>>;

/// The call for the attribute at `cursor`, which is known to have a value.
pub fn call(cursor: Cursor, ty: Option<&Type>, aliases: &Aliases) -> Result<String> {
    let (attribute, _) = cursor.resolved(aliases)?;
    let has_own_shape = attribute.name.ends_with("linear");
    if ty.is_none() && !has_own_shape {
        return Err(Reader { text: cursor.text, attribute, aliases }.advise(NO_SHAPE));
    }
    let mut reader = Reader::at(cursor, aliases)?;
    let mut shape = ty.map(|ty| &ty.shape[..]);
    if let Some([_stages, rest @ ..]) = shape
        && ty.is_some_and(|ty| ty.is_buffer)
        && reader.rank() == rest.len()
    {
        shape = Some(rest);
    }
    reader.call(shape, None)
}

fn tuple(items: impl IntoIterator<Item: ToString>) -> String {
    format!("({})", joined(items, ","))
}

/// Takes each key as it uses it, so that none is passed over in silence.
struct Reader<'a> {
    text: &'a str,
    attribute: Attribute<'a>,
    aliases: &'a Aliases<'a>,
}

impl<'a> Reader<'a> {
    fn at(cursor: Cursor<'a>, aliases: &'a Aliases<'a>) -> Result<Self> {
        let (attribute, fields) = cursor.resolved(aliases)?;
        let mut reader = Reader { text: cursor.text, attribute, aliases };
        if reader.name().is_empty()
            || !fields.rest().trim_start_matches(|c: char| c == '<' || c.is_whitespace()).starts_with('{')
        {
            return Err(reader.advise(UNKNOWN));
        }
        fields.fields(&mut reader.attribute)?;
        Ok(reader)
    }

    fn name(&self) -> &'a str {
        self.attribute
            .name
            .split_once('.')
            .filter(|(dialect, _)| DIALECTS.contains(dialect))
            .map_or("", |(_, name)| name)
    }

    fn advise(&self, advice: &'static str) -> Error {
        let span = self.attribute.span;
        fault(self.text, span, Why::WrittenOtherwise, advice, &self.text[span.start..span.end])
    }

    fn blame(&self, error: Error) -> Error {
        located(&error, self.attribute.span, self.text)
    }

    fn has(&self, key: &str) -> bool {
        self.attribute.fields.contains_key(key)
    }

    fn field(&mut self, key: &'static str) -> Result<Cursor<'a>> {
        let missing = || {
            fault(
                self.text,
                self.attribute.span,
                Why::WrittenOtherwise,
                "is missing from this attribute",
                key,
            )
        };
        let value = self.attribute.fields.get(key).ok_or_else(missing)?.1;
        self.attribute.fields.remove(key);
        Ok(value)
    }

    fn integer(&mut self, key: &'static str) -> Result<i64> {
        self.field(key)?.value(Cursor::integer)
    }

    fn integer_or(&mut self, key: &'static str, default: i64) -> Result<i64> {
        if self.has(key) { self.integer(key) } else { Ok(default) }
    }

    fn list(&mut self, key: &'static str) -> Result<Vec<i64>> {
        self.field(key)?.value(|value| value.list(Cursor::integer))
    }

    fn bases(&mut self, key: &'static str) -> Result<Bases> {
        self.field(key)?.value(|value| value.list(|basis| basis.list(Cursor::integer)))
    }

    /// The values of these keys as operands. A `[]` marks a list.
    fn operands(&mut self, keys: &'static str) -> Result<Vec<String>> {
        let operand = |key: &'static str| match key.strip_suffix("[]") {
            Some(key) => self.list(key).map(tuple),
            None => self.integer(key).map(|number| number.to_string()),
        };
        keys.split(' ').map(operand).collect()
    }

    /// The rank of an encoding of shared memory. A malformed value is refused when it is used.
    fn rank(&self) -> usize {
        let value = |key| self.attribute.fields.get(key).map(|field| field.1);
        let length = |key| Some(value(key)?.list(Cursor::integer).ok()?.len());
        let width = |key| Some(value(key)?.list(|basis| basis.list(Cursor::integer)).ok()?.first()?.len());
        let stated = value("rank").and_then(|mut rank| usize::try_from(rank.integer().ok()?).ok());
        stated
            .or(length("order"))
            .or(length("CTAOrder"))
            .or(width("offset"))
            .or(width("CGALayout"))
            .unwrap_or(2)
    }

    /// The bases of `block`: as they are in `CGALayout`, or from the three keys that came before it.
    fn cga(&mut self, rank: usize) -> Result<Bases> {
        const KEYS: [&str; 3] = ["CTAsPerCGA", "CTASplitNum", "CTAOrder"];
        if self.has("CGALayout") {
            return self.bases("CGALayout");
        } else if !KEYS.iter().any(|key| self.has(key)) {
            return Ok(Vec::new());
        }
        let [blocks, splits, order] = [self.list(KEYS[0])?, self.list(KEYS[1])?, self.list(KEYS[2])?];
        let fits = |(&blocks, &split): (&i64, &i64)| {
            0 < split && split <= blocks && blocks.count_ones() == 1 && split.count_ones() == 1
        };
        if rank > LINEAR_DIMS
            || [&blocks, &splits, &order].iter().any(|list| list.len() != rank)
            || !blocks.iter().zip(&splits).all(fits)
            || !(0..rank as i64).all(|dim| order.contains(&dim))
        {
            return Err(self.advise("needs for each dim a power of two in `CTAsPerCGA`, a factor of it in `CTASplitNum`, and a place in `CTAOrder`"));
        }
        let bits = order
            .iter()
            .flat_map(|&dim| (0..blocks[dim as usize].ilog2()).map(move |bit| (dim as usize, 1 << bit)));
        Ok(bits.map(|(dim, step)| unit(rank, dim, step % splits[dim])).collect())
    }

    /// `operand` is the `opIdx` and the `kWidth` of a `dot_op` whose parent this is.
    fn call(&mut self, shape: Option<&[i64]>, operand: Option<[i64; 2]>) -> Result<String> {
        let call = match (self.name(), shape, operand) {
            ("linear" | "generic_linear", _, None) => {
                self.linear(&["register", "lane", "warp", "block"], shape)?
            }
            ("shared_linear", _, None) => self.linear(&["offset", "block"], shape)?,
            ("slice", Some(shape), None) => {
                let (dim, mut shape) = (self.integer("dim")?, shape.to_vec());
                if !(0..=shape.len() as i64).contains(&dim) {
                    return Err(self.blame(refusal(
                        "sliced",
                        Why::ParameterRange,
                        [0, shape.len() as i64],
                        format!("dim = {dim}"),
                    )));
                } else if shape.len() >= LINEAR_DIMS {
                    return Err(self.blame(refusal(
                        "sliced",
                        Why::DimLimit,
                        [shape.len() as i64 + 1, LINEAR_DIMS as i64],
                        "parent",
                    )));
                }
                shape.insert(dim as usize, 1);
                format!(
                    "sliced({},{dim})",
                    Reader::at(self.field("parent")?, self.aliases)?.call(Some(&shape), None)?
                )
            }
            ("dot_op", _, None) => {
                let operand = [self.integer("opIdx")?, self.integer_or("kWidth", 0)?];
                if !matches!(operand[0], 0 | 1) {
                    return Err(self.blame(refusal(
                        "dot_op",
                        Why::ParameterRange,
                        [0, 1],
                        format!("opIdx = {}", operand[0]),
                    )));
                }
                Reader::at(self.field("parent")?, self.aliases)?.call(shape, Some(operand))?
            }
            (_, Some(shape), _) => self.encoding(shape, operand)?,
            _ => return Err(self.advise(UNKNOWN)),
        };
        if let Some((key, (span, _))) =
            self.attribute.fields.iter().find(|(key, _)| !WITHOUT_EFFECT.contains(key))
        {
            return Err(fault(
                self.text,
                *span,
                Why::WrittenOtherwise,
                "is no key that this attribute is known to have",
                key,
            ));
        }
        call.parse::<DynLinear>().map_err(|error| self.blame(error))?;
        Ok(call)
    }

    fn encoding(&mut self, shape: &[i64], operand: Option<[i64; 2]>) -> Result<String> {
        const BLOCKED: &str = "sizePerThread[] threadsPerWarp[] warpsPerCTA[] order[]";
        let (name, is_old) = (self.name(), self.has("versionMajor"));
        let mfma = if is_old {
            "versionMajor warpsPerCTA[] instrShape[] isTransposed"
        } else {
            "version warpsPerCTA[] instrShape[] isTransposed"
        };
        // The function, how many of `operand` it takes, and the keys before the shape.
        let (function, leading, keys) = match (name, operand) {
            ("blocked", None) => ("blocked", 0, BLOCKED),
            ("blocked", Some([_, 0])) => ("blocked_dot_operand", 1, BLOCKED),
            ("blocked", _) => return Err(self.advise("is the parent of no `dot_op` with a `kWidth`")),
            ("nvidia_mma" | "mma", None) => ("nvidia_mma", 0, "versionMajor warpsPerCTA[] instrShape[]"),
            ("nvidia_mma" | "mma", _) => ("nvidia_dot_operand", 2, "versionMajor warpsPerCTA[] instrShape[]"),
            ("amd_mfma", None) => ("amd_mfma", 0, mfma),
            ("amd_mfma", _) => ("amd_dot_operand", 2, mfma),
            ("dpas", _) => return self.dpas(shape, operand),
            (_, Some(_)) => {
                return Err(self.advise(
                    "is none of `blocked`, `nvidia_mma`, `amd_mfma` and `dpas`, the parents of a `dot_op`",
                ));
            }
            ("swizzled_shared" | "shared", _) => ("swizzled_shared", 0, "vec perPhase maxPhase order[]"),
            ("nvmma_shared", _) => (name, 0, "swizzlingByteWidth elementBitWidth"),
            ("subgroup_2d_block", _) => {
                (name, 0, "warpsPerCTA[] instrShape[] numBlocks order[] kWidth threadsPerWarp")
            }
            _ => return Err(self.advise(UNKNOWN)),
        };
        let mut operands: Vec<_> = operand.iter().flatten().take(leading).map(i64::to_string).collect();
        operands.extend(self.operands(keys)?);
        // Each with its default, at which the last are left out.
        let mut optional = vec![(tuple(self.cga(shape.len())?.iter().map(tuple)), "()")];
        match name {
            "amd_mfma" => {
                let tiles = if self.has("tilesPerWarp") { self.list("tilesPerWarp")? } else { Vec::new() };
                optional.extend([
                    (tuple(tiles), "()"),
                    (self.integer_or("elementBitWidth", 32)?.to_string(), "32"),
                ]);
            }
            "nvmma_shared" => {
                let rank = self.integer_or("rank", shape.len() as i64)?;
                if rank != shape.len() as i64 {
                    return Err(self.blame(refusal(
                        "nvmma_shared",
                        Why::EntryCount,
                        [shape.len() as i64, rank],
                        "shape",
                    )));
                }
                operands.push(self.integer_or("transposed", 0)?.to_string());
                optional.push((self.integer_or("fp4Padded", 0)?.to_string(), "0"));
            }
            "shared" if self.integer_or("hasLeadingOffset", 0)? != 0 => {
                return Err(self.advise(
                    "with `hasLeadingOffset` does not say its elements' width; write `nvmma_shared`",
                ));
            }
            _ => {}
        }
        let needed =
            optional.iter().rposition(|(value, default)| value != default).map_or(0, |last| last + 1);
        operands.push(tuple(shape));
        operands.extend(optional.into_iter().take(needed).map(|(value, _)| value));
        Ok(format!("{function}{}", tuple(operands)))
    }

    fn dpas(&mut self, shape: &[i64], operand: Option<[i64; 2]>) -> Result<String> {
        let (sizes, packed) =
            (self.operands("repeatCount systolicDepth executionSize")?, self.integer("opsPerChan")?);
        let tiling = self.operands("warpsPerCTA[] repCluster[] threadsPerWarp")?;
        let [index, k_width] = operand.unwrap_or([2, 0]);
        // The layout has no `kWidth` of its own, and Intel's backend holds the key to this one.
        let own = if index == 0 { (packed / 2).max(1) } else { packed };
        if k_width != 0 && k_width != own {
            return Err(self.blame(refusal(
                "dot_op",
                Why::ParameterValue,
                [own, own],
                format!("kWidth = {k_width}"),
            )));
        }
        Ok(format!("dpas({},{packed},{},{index},{})", sizes.join(","), tiling.join(","), tuple(shape)))
    }

    /// Written-out bases. Those of registers are fitted to a tensor of another shape, as Triton does it.
    fn linear(&mut self, dims: &[&'static str], shape: Option<&[i64]>) -> Result<String> {
        let mut ins = Vec::new();
        for &dim in dims {
            ins.push(if dim == "block" && !self.has(dim) { Vec::new() } else { self.bases(dim)? });
        }
        let written = |ins: &[Bases]| {
            joined(
                dims.iter().zip(ins).map(|(dim, bases)| format!("{dim}{}", tuple(bases.iter().map(tuple)))),
                ",",
            )
        };
        let whole = format!("linear({})", written(&ins));
        let Some(shape) = shape else { return Ok(whole) };
        let mut sizes: Vec<_> = whole
            .parse::<DynLinear>()
            .map_err(|error| self.blame(error))?
            .out_dims()
            .map(|dim| dim.1)
            .collect();
        if sizes.is_empty() {
            sizes = vec![1; shape.len()];
        }
        if sizes.len() != shape.len() || dims[0] == "offset" && sizes != shape {
            return Err(self.advise("has bases for a tensor of another shape"));
        }
        // The tile repeats along the dims as its registers meet them, and then along the others from the last.
        let mut order: Vec<_> =
            ins[0].iter().filter_map(|basis| basis.iter().position(|&entry| entry != 0)).collect();
        order.extend((0..shape.len()).rev());
        for dim in order {
            while sizes[dim] < shape[dim] && ins[0].len() <= LINEAR_BITS {
                ins[0].push(unit(shape.len(), dim, sizes[dim]));
                sizes[dim] = sizes[dim].saturating_mul(2);
            }
        }
        let clipped = |basis: &Vec<i64>| {
            Vec::from_iter(
                basis.iter().zip(shape).map(|(&entry, &size)| if entry < size { entry } else { 0 }),
            )
        };
        let is_zero = |basis: &Vec<i64>| basis.iter().all(|&entry| entry == 0);
        ins[0].retain(|basis| is_zero(basis) || !is_zero(&clipped(basis)));
        ins.iter_mut().flatten().for_each(|basis| *basis = clipped(basis));
        let outs = shape.iter().enumerate().map(|(dim, size)| format!("dim{dim}({size})"));
        Ok(format!("linear({},out{})", written(&ins), tuple(outs)))
    }
}

fn unit(rank: usize, dim: usize, step: i64) -> Vec<i64> {
    (0..rank).map(|other| if other == dim { step } else { 0 }).collect()
}
