use crate::*;

#[test]
fn each_invalid_parameter_is_named() {
    for (text, message) in [
        ("ascend(zn,16,4,4)", "expected a tag (Vector, RowMajor,"),
        ("ascend(3,16,4,4)", "expected a tag"),
        ("ascend(A,16,4,4)", "ascend(A, 16, 4, 4): `tag` must be Vector,"),
        ("ascend(zN,12,4,4)", "ascend(zN, 12, 4, 4): `bits` is 12, and must be 4, 8, 16, 32 or 64"),
        ("ascend(L0C,128,4,4)", "`bits` is 128"),
        ("ascend(zN,{16},4,4)", "`bits` must be a static integer"),
        ("ascend(zN,16,{-4},4)", "`rows` is -4, and must not be negative"),
        ("ascend(zN,16,4,(4,4))", "`cols` must be an integer"),
        ("ascend(zN,8,{4294967296},{4294967296})", "does not fit in 64 bits"),
        ("ascend(RowMajor,4,1,9223372036854775807)", "does not fit in 64 bits"),
        ("mx_scale(zN,A,4,4)", "the `tag` of scales must be RowMajor, ColumnMajor, zZ or nN"),
        ("mx_scale(zZ,C,4,4)", "expected a side (A or B), not `C`"),
        ("mx_scale(zZ,GM,4,4)", "`side` must be A or B"),
        ("mx_scale(zZ,A,4,-1)", "`cols` is -1"),
        ("fmap(16,-1,2,3,4)", "fmap(16, -1, 2, 3, 4): `n` is -1"),
        ("fmap(16,1,-2,3,4)", "`c1` is -2"),
        ("fmap(16,1,2,-3,4)", "`h` is -3"),
        ("fmap(16,1,2,3,-4)", "`w` is -4"),
        ("fmap(16,1,2,3)", "`fmap` takes 5 operands, not 4"),
        ("filter(16,L2,1,2,3,4)", "expected a position (GM or L1), not `L2`"),
        ("filter(16,A,1,2,3,4)", "`position` must be GM or L1"),
        ("filter(16,GM,-1,2,3,4)", "filter(16, GM, -1, 2, 3, 4): `c1` is -1"),
        ("filter(16,GM,1,-2,3,4)", "`kh` is -2"),
        ("filter(16,L1,1,2,-3,4)", "`kw` is -3"),
        ("filter(16,L1,1,2,3,-4)", "`cout` is -4"),
        ("filter(16,L1,1,2,3,4,5)", "`filter` takes 6 operands, not 7"),
        ("is_layout(zN,12,8:1)", "`bits` is 12"),
        ("is_layout(zN,16,8)", "expected a layout"),
        ("is_mx_scale(nZ,A,8:1)", "the `tag` of scales"),
        ("batched(8:1,-2,8)", "`n` is -2"),
        ("batched(8:1,2,(8,8))", "`batch_stride` must be an integer"),
        ("with_origin((8,16):(16,1),(8))", "the origin has 1 entries, and the layout has 2 modes"),
        (
            "with_origin((8,16):(16,1),(8,{17}))",
            "in mode 1, the origin 17 is not from 0 to the mode's size, 16",
        ),
        ("with_origin((8,16):(16,1),(-1,16))", "in mode 0, the origin -1"),
        ("with_origin((8,16):(16,1),(8,(4,4)))", "in mode 1, the origin must be one integer"),
        ("tile_layout((8,16):(16,1),(4),(0,0))", "the tile's extent must be 2 integers"),
        ("tile_layout((8,16):(16,1),(4,4),(0,_))", "the tile's start must be 2 integers"),
        ("tile_layout((8,16):(16,1),(4,-4),(0,0))", "in mode 1, the tile's extent -4 is negative"),
        ("tile_layout((8,16):(16,1),(4,4),({-4},0))", "the tile's start -4 is negative"),
        ("tile_layout(((2,2,2),4):((1,2,4),8),(4,4),(0,0))", "in mode 0, the layout must be flat, or"),
        ("tile_layout(((2,2)):((1,2)),(4),(0))", "the layout must be flat, or"),
        ("tile_layout(ascend(zNUnAlign,16,{0},16),(4,4),(0,0))", "a mode of extent 0"),
        ("tile_layout(Sw<1,1,1> o 8:1,(4),(0))", "swizzled"),
    ] {
        let error = eval(text).expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
