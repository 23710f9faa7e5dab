use layout_dsl::layout;

fn main() {
    layout!(subgroup_2d_block((8, 3), (32, 16), 2, (1, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16, 1), 2, (1, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (24, 16), 2, (1, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (1, 8), 2, (1, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16), 3, (1, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16), 2, (0, 0), 2, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16), 2, (1, 0), 3, 16, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16), 2, (1, 0), 2, 32, (256, 32)));
    layout!(subgroup_2d_block((8, 4), (32, 16), 2, (1, 0), 2, 16, (256, 32, 1)));

    layout!(block_io_tile(3, 16, 16));
    layout!(block_io_tile(8, 12, 16));
    layout!(block_io_tile(8, 16, 0));
}
