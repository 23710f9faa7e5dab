//! How much room a layout's run-time leaves take.

unsafe extern "Rust" {
    /// In words of 32 bits.
    fn word_length(word: Word) -> Nat;
}

fn stored_words(tree: Tree) -> Nat {
    match tree {
        Leaf(n) => integer_words(n),
        Mode(n, d) => nat_add(integer_words(n), integer_words(d), false),
        Node(items) => all_stored_words(items),
        Whole(body, wrap) => nat_add(stored_words(body), wrap_words(wrap), false),
        Record(_, fields) => stored_words(fields),
        Wild => UTerm,
    }
}

fn all_stored_words(trees: Trees) -> Nat {
    match trees {
        Cons(head, tail) => nat_add(stored_words(head), all_stored_words(tail), false),
        Nil => UTerm,
    }
}

fn wrap_words(wrap: Wrap) -> Nat {
    match wrap {
        Bare => UTerm,
        Under(_, offset) => integer_words(offset),
        Moved(start) => stored_words(start),
        Padded(origin, inner) => nat_add(stored_words(origin), wrap_words(inner), false),
    }
}

fn integer_words(a: Int) -> Nat {
    match a {
        Run(word, _) => word_length(word),
        Basis(scale, _) => integer_words(scale),
        _ => UTerm,
    }
}
