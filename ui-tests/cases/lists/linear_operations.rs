use layout_dsl::layout;

fn main() {
    layout!(linear(lane(1, 4)));
    layout!(linear(lane(1, 8), out(x(8))));
    layout!(linear(lane(1, 2), out(x(6))));
    layout!(linear(lane((1, 0), 2), out(x(4), y(2))));
    layout!(linear(lane(1), lane(2)));
    layout!(linear((1, 2)));
    layout!(identity_1d(6, lane, dim0));
    layout!(identity_1d(8, 0, dim0));
    layout!(strided_1d(4, 3, lane, offset));

    layout!(apply(linear(lane(1, 2)), 4));
    layout!(compose(identity_1d(8, a, b), identity_1d(4, b, c)));
    layout!(compose(identity_1d(4, a, b), identity_1d(4, c, d)));
    layout!(invert(linear(lane(1, 2), warp(0))));
    layout!(invert(4:1));
    layout!(invert_and_compose(linear(a(1, 2)), linear(b(1), out(dim0(4)))));
    layout!(sublayout(linear(lane(1)), (thread), (dim0)));
    layout!(transpose_ins(linear(lane(1), warp(2)), (warp)));
    layout!(reshape_ins(linear(lane(1, 2)), (a, b), (2, 4)));
    layout!(hw_view(block_io_tile(2, 2, 2), 1));

    layout!(to_linear((8, 8):(9, 1)));
    layout!(to_linear((3, 4):(1, 4)));
    layout!(to_linear(8:1, (2, 0, 1)));
    layout!(to_cute(linear(lane(1, 3))));
    layout!(find_swizzle(linear(lane(1, 3, 7))));
    layout!(coalesce(linear(lane(1, 2))));
}
