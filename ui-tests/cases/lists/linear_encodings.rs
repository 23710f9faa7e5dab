use layout_dsl::layout;

fn main() {
    layout!(blocked((3, 1), (8, 4), (4, 1), (1, 0), (64, 64)));
    layout!(blocked((1, 1), (8, 4, 1), (4, 1), (1, 0), (64, 64)));
    layout!(blocked((1, 1), (8, 4), (0, 1), (1, 0), (64, 64)));
    layout!(blocked((1, 1), (8, 4), (4, 1), (1, 1), (64, 64)));
    layout!(blocked((1, 1), (8, 4), (4, 1), (1, 0), (64, 48)));
    layout!(blocked((1, 1), (8, 4), (4, 1), (1, 0), (64, 64), ((0, 2),)));
    layout!(blocked((1, 1), (8, 4), (4, 1), (1, 0)));

    layout!(swizzled_shared(6, 1, 8, (1, 0), (16, 64)));
    layout!(swizzled_shared(8, 0, 8, (1, 0), (16, 64)));
    layout!(swizzled_shared(8, 1, 7, (1, 0), (16, 64)));
    layout!(swizzled_shared(8, 1, 8, (1, 2), (16, 64)));
}
