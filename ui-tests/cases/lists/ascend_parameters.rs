use layout_dsl::layout;

fn main() {
    layout!(ascend(zN, 16, -32, 32));
    layout!(ascend(zN, 16, 32, -32));
    layout!(mx_scale(zZ, C, 16, 4));
    layout!(mx_scale(zZ, A, -16, 4));

    layout!(fmap(12, 1, 2, 7, 7));
    layout!(fmap(16, -1, 2, 7, 7));
    layout!(fmap(16, 1, -2, 7, 7));
    layout!(fmap(16, 1, 2, -7, 7));
    layout!(fmap(16, 1, 2, 7, -7));

    layout!(filter(16, L2, 2, 3, 3, 20));
    layout!(filter(16, B, 2, 3, 3, 20));
    layout!(filter(16, GM, -2, 3, 3, 20));
    layout!(filter(16, GM, 2, -3, 3, 20));
    layout!(filter(16, L1, 2, 3, -3, 20));
    layout!(filter(16, L1, 2, 3, 3, -20));
    layout!(filter(16, L1, 2, 3, 3));

    layout!(batched(64:1, -4, 64));
    layout!(batched(64:1, 4, (64, 1)));
    layout!(is_layout(zN, 12, 64:1));
    layout!(is_mx_scale(nZ, A, 64:1));
}
