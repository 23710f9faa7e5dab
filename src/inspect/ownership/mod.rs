//! Who owns which element.

mod sources;

use super::cover::{Cover, join, offset_at};
use super::expression::{Expression, refusal};
use super::{Options, Result, counted, joined};
use crate::limits::LISTED_ELEMENTS;
use crate::notation::{Leaf, Search};
use crate::{DynLayout, DynValue, Why};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display};

pub(super) const SHARED_OUT: &str = "a partition, a tiled copy or MMA, an atom, or a layout with its tile";

/// How threads share out a tile. [`ownership`] makes one.
#[derive(Clone, Debug)]
pub struct Ownership {
    /// From (thread, value), threads being counted with no gaps.
    pub(super) cover: Cover,
    threads: i64,
    /// The id of each thread, if they are not 0, 1, 2, …
    ids: Option<Vec<i64>>,
    /// A layout that is nested as a thread's values are.
    values: DynLayout,
    /// The layout that was partitioned.
    pub(super) memory: Option<DynLayout>,
    thread: Option<i64>,
    pub(super) instruction: Option<Instruction>,
}

/// What a tiled copy's atom moves at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub values: i64,
    /// A named atom is one instruction, while a copy of any `n` values may take several.
    pub is_exact: bool,
}

/// One value of one thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Held {
    /// The thread's id.
    pub thread: i64,
    /// The 1-D index among the thread's values.
    pub value: i64,
    /// The same, nested as the thread's partition is.
    pub value_coordinate: DynValue,
    /// The coordinate in the tile, with one entry for each top-level mode.
    pub element: Vec<i64>,
    /// False if a tile count rounded up, and this element lies past the edge.
    pub is_inside: bool,
    /// The element's offset, if it is inside a layout that was partitioned.
    pub offset: Option<i64>,
}

/// Finds which thread owns which element.
///
/// | the expression | the tile |
/// |---|---|
/// | `partition_S`, `_D`, `_A`, `_B`, `_C`, `local_partition`, `tidfrg_S`, `_D` | the layout that it shares out |
/// | a tiled copy or MMA, or `layout_tv` of a copy | its tile, on the [side](Options::side) asked for |
/// | `atom(MMA, A)`, `B` or `C` | M×K, N×K or M×N |
/// | `atom(COPY, SRC)`, `DST` or `REF` | rows of 16 bytes |
/// | a linear layout of `register` and `lane` that `to_cute` takes | its out-dims |
/// | any layout of (thread, value) | [`Options::tile`] |
///
/// ```
/// use layout_dsl::inspect::{Options, ownership};
///
/// let accumulator = ownership("atom(SM80_16x8x16_F32F16F16F32_TN, C)", &Options::new())?;
/// assert_eq!(accumulator.element(5, 2)?.element, [9, 2]);
/// let owners = accumulator.owners(&[9, 2])?;
/// assert_eq!((owners.len(), owners[0].thread, owners[0].value), (1, 5, 2));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the expression is refused or is none of those, the tile is empty, or a partition has more
/// than 2,048 threads.
pub fn ownership(expression: impl Display, options: &Options) -> Result<Ownership> {
    let expression = Expression::read(expression)?;
    Ownership::of(&expression, options).unwrap_or_else(|| Err(expression.expected(SHARED_OUT)))
}

impl Ownership {
    /// The size of each top-level mode of the tile.
    pub fn extents(&self) -> &[i64] {
        &self.cover.extents
    }

    /// The number of threads.
    pub fn threads(&self) -> i64 {
        self.threads
    }

    /// The number of values that each thread has.
    pub fn values(&self) -> i64 {
        self.values.size()
    }

    /// The thread that the expression names, if it names one.
    pub fn thread(&self) -> Option<i64> {
        self.thread
    }

    /// Which element this value of this thread is.
    ///
    /// # Errors
    /// If there is no such thread or value.
    pub fn element(&self, thread: i64, value: i64) -> Result<Held> {
        let refuse = |why, numbers| refusal("element", why, numbers, format_args!("{thread}, {value}"));
        let rank = self.rank_of(thread).ok_or_else(|| refuse(Why::NoSuchThread, [thread, 0]))?;
        if !(0..self.values()).contains(&value) {
            return Err(refuse(Why::OutOfBounds, [value, self.values()]));
        }
        self.held(rank + self.threads * value)
    }

    /// Every thread that holds this element, by value and then by thread.
    ///
    /// # Errors
    /// If the element is outside the tile, or has more than [`LISTED_ELEMENTS`] owners.
    pub fn owners(&self, element: &[i64]) -> Result<Vec<Held>> {
        let refuse = |why, numbers| refusal("owners", why, numbers, format!("({})", joined(element, ",")));
        let extents = self.extents();
        if element.len() != extents.len() {
            return Err(refuse(Why::RankMismatch, [element.len() as i64, extents.len() as i64]));
        }
        if let Some((&entry, &extent)) = element.iter().zip(extents).find(|&(x, &n)| !(0..n).contains(x)) {
            return Err(refuse(Why::OutOfBounds, [entry, extent]));
        }
        let found =
            Search::new(&self.cover.leaves).indices(self.cover.distance(element), LISTED_ELEMENTS + 1)?;
        if found.len() > LISTED_ELEMENTS {
            let found = format!("one with more than {LISTED_ELEMENTS}");
            return Err(refusal("an element whose owners can be listed", Why::Expected, [0, 0], found));
        }
        found.into_iter().map(|index| self.held(index)).collect()
    }

    fn rank_of(&self, thread: i64) -> Option<i64> {
        match &self.ids {
            Some(ids) => ids.iter().position(|&id| id == thread).map(|rank| rank as i64),
            None => (0..self.threads).contains(&thread).then_some(thread),
        }
    }

    /// The thread's id and the value at a 1-D index of the cover.
    pub(super) fn thread_and_value(&self, index: i64) -> (i64, i64) {
        let rank = index % self.threads;
        (self.ids.as_ref().map_or(rank, |ids| ids[rank as usize]), index / self.threads)
    }

    fn held(&self, index: i64) -> Result<Held> {
        let ((thread, value), element) = (self.thread_and_value(index), self.cover.element(index));
        let is_inside = self.cover.holds(&element);
        let memory = self.memory.as_ref().filter(|_| is_inside);
        // Coordinate strides give no offset.
        let offset = memory.and_then(|memory| memory.try_at(join(&element, self.extents())).ok());
        Ok(Held { thread, value, value_coordinate: self.values.idx2crd(value)?, element, is_inside, offset })
    }

    /// The leaves of the threads, and those of the values.
    fn halves(&self) -> (&[Leaf], &[Leaf]) {
        let (mut count, mut size) = (0, 1);
        while size < self.threads {
            size *= self.cover.leaves[count].extent;
            count += 1;
        }
        self.cover.leaves.split_at(count)
    }

    /// A search among the values of the thread that the expression names, and where they start.
    pub(super) fn named_values(&self) -> Option<(Search, i64)> {
        let (threads, values) = self.halves();
        Some((Search::new(values), offset_at(threads, self.rank_of(self.thread?)?)))
    }

    /// (thread, value) to an offset in `memory`.
    pub(super) fn access(&self, memory: &DynLayout) -> Result<DynLayout> {
        if let Some(ids) = &self.ids {
            let numbered = (0..).zip(ids).take_while(|(rank, id)| rank == *id).count() as i64;
            return Err(refusal("banks", Why::ThreadsNotCompact, [numbered, self.threads], memory));
        }
        let mode = |leaves: &[Leaf]| {
            let pairs = leaves.iter().map(|leaf| (leaf.extent, leaf.stride));
            let (extents, strides) = if leaves.is_empty() { (vec![1], vec![0]) } else { pairs.unzip() };
            DynLayout::new(extents, strides)?.try_coalesce()
        };
        let (threads, values) = self.halves();
        let indices = DynLayout::from_modes(&[mode(threads)?, mode(values)?])?;
        memory.try_compose(&self.cover.padded)?.try_compose(indices)
    }
}

/// One line: the threads, their values and the tile.
impl Display for Ownership {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (threads, values) = (counted(self.threads, "thread"), counted(self.values(), "value"));
        write!(f, "{threads} with {values} each, in a tile of {}", joined(self.extents(), "×"))
    }
}

impl Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "thread {}, value {}", self.thread, self.value)?;
        if self.value_coordinate.as_integer().is_none() {
            write!(f, " = {}", format!("{}", self.value_coordinate).replace('_', ""))?;
        }
        write!(f, ": element ({})", joined(&self.element, ","))?;
        match self.offset {
            Some(offset) => write!(f, ", offset {offset}"),
            None if self.is_inside => Ok(()),
            None => f.write_str(", past the edge"),
        }
    }
}
