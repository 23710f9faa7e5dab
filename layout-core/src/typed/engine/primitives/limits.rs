//! Holds a typed result to the limits in `crate::limits`, whose numbers a test compares with these.

trait TreeExt {}
trait TreesExt {}
trait WrapExt {}
trait KindExt {}
trait LabelExt {}

const MAX_RANK: Int = 16;
const MAX_COALESCED: Int = 16;

unsafe extern "Rust" {
    fn bounded(tree: Tree) -> Result<()>;
}

fn within_limits(tree: Tree) -> Result<()> {
    match tree {
        Whole(body, _) => check_size(body),
        Record(kind, fields) => match kind {
            Placement => all_within_limits(modes(fields)),
            CopyInstruction(_) | MmaInstruction(_) => check_all_in_type(fields, Why::AtomNotStatic),
            _ => check_all_in_type(fields, Why::NotFixed),
        },
        Leaf(_) => require(leaf_count(tree), Why::Overflow, 0, 0),
        _ => check_size(tree),
    }
}

/// An atom, a swizzle and a tiled copy or MMA have no room for a run-time leaf, not even for one that
/// bears on no offset.
fn check_all_in_type(fields: Tree, why: Cause) -> Result<()> {
    all_within_limits(modes(fields))?;
    require(truth(nat_is_zero(stored_words(fields))), why, 0, 0)
}

fn all_within_limits(trees: Trees) -> Result<()> {
    match trees {
        Nil => Ok(()),
        Cons(head, tail) => {
            within_limits(head)?;
            all_within_limits(tail)
        }
    }
}

fn check_size(tree: Tree) -> Result<()> {
    if nat_is_zero(leaves_left(tree, DEPTH_BITS, LEAF_BITS)) { refuse_size(tree) } else { Ok(()) }
}

// One walk keeps all three limits, with no arithmetic. Each has a number with a bit more than it allows, and
// loses one for each use.
const RANK_BITS: Nat = magnitude(0x1_0000);
const DEPTH_BITS: Nat = magnitude(0x400);
const LEAF_BITS: Nat = magnitude(0x1_0000_0000);

/// 0 if the tree is past a limit, or a leaf overflowed.
fn leaves_left(tree: Tree, depth: Nat, leaves: Nat) -> Nat {
    match tree {
        Leaf(n) => zero_if(is_huge(n), high(leaves)),
        Mode(n, d) => zero_if(is_huge(n) || is_huge(d), high(leaves)),
        Node(items) => leaves_left_by_all(items, RANK_BITS, high(depth), leaves),
        _ => high(leaves),
    }
}

fn leaves_left_by_all(trees: Trees, rank: Nat, depth: Nat, leaves: Nat) -> Nat {
    match trees {
        Cons(head, tail) => leaves_left(head, depth, leaves_left_by_all(tail, high(rank), depth, leaves)),
        Nil => zero_if(nat_is_zero(rank) || nat_is_zero(depth), leaves),
    }
}

fn zero_if(condition: bool, n: Nat) -> Nat {
    if condition { UTerm } else { n }
}

fn refuse_size(tree: Tree) -> Result<()> {
    require(le(widest(tree), MAX_RANK), Why::RankLimit, widest(tree), MAX_RANK)?;
    require(le(leaf_count(tree), 32), Why::LeafLimit, leaf_count(tree), 32)?;
    require(le(depth_of(tree), 10), Why::DepthLimit, depth_of(tree), 10)
}

fn widest(tree: Tree) -> Int {
    match tree {
        Node(items) => greatest(length(items), widest_item(items)),
        _ => 1,
    }
}

fn widest_item(trees: Trees) -> Int {
    match trees {
        Nil => 0,
        Cons(head, tail) => greatest(widest(head), widest_item(tail)),
    }
}

/// `Huge` if a leaf overflowed, which `require` reports.
fn leaf_count(tree: Tree) -> Int {
    match tree {
        Leaf(n) => {
            if is_huge(n) {
                Huge
            } else {
                1
            }
        }
        Mode(n, d) => {
            if is_huge(n) || is_huge(d) {
                Huge
            } else {
                1
            }
        }
        Node(items) => leaf_counts(items),
        _ => 1,
    }
}

fn leaf_counts(trees: Trees) -> Int {
    match trees {
        Nil => 0,
        Cons(head, tail) => leaf_count(head) + leaf_counts(tail),
    }
}
