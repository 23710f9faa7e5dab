//! Why the hardware cannot read a layout, in text and through the types.

use layout_dsl::descriptor::{K, try_tensor_map, try_wgmma_descriptor};
use layout_dsl::{Why, eval, prelude::*};

#[track_caller]
fn refused(expression: &str, why: Why, reason: &str) {
    let error = eval(expression).unwrap_err();
    assert_eq!((error.why(), error.to_string().rsplit_once("): ").unwrap().1), (why, reason));
}

#[test]
fn operands() {
    let of = |operand: &str, rest: &str| format!("wgmma_descriptor({operand}, {rest})");
    refused(
        &of("Sw<3,3,4> o (64,16):(64,1)", "16, K"),
        Why::NoSuchSwizzle,
        "the hardware lacks this swizzle for elements of 16 bits; try `shared_layout((64,16), 16, K)`",
    );
    refused(
        &of("1024:1", "16, K"),
        Why::OperandRank,
        "expected one instruction's operand, with the two modes (MN, K), and not 1 modes",
    );
    refused(
        &of("(64,8):(8,1)", "16, K"),
        Why::OperandDepth,
        "an instruction takes 256 bits along K, and not 8 elements of 16 bits",
    );
    refused(
        &of("(60,16):(16,1)", "16, K"),
        Why::OperandRows,
        "M or N is 60, and must be a multiple of 8 up to 256",
    );
    refused(
        &of("(64,32):(1,64)", "8, MN"),
        Why::MajorOrWidth,
        "no instruction reads elements of 8 bits in this major mode; try `shared_layout((64,32), 8, K)`",
    );
    refused(
        &of("(64,16):(16,1)", "16, K"),
        Why::NotCanonical,
        "the hardware would read (1,0) at the offset 8, and the layout has it at 16, both before any swizzle; try `shared_layout((64,16), 16, K)`",
    );
    refused(
        &of("placed(4, (8,(8,2)):(8,(1,64)))", "16, K"),
        Why::DescriptorField,
        "a start of 4 elements must be a multiple of 16 bytes in 0..2^18; try `shared_layout((8,16), 16, K)`",
    );
    refused(
        &of("Sw<3,3,3> o 64 o (8,16):(64,1)", "16, K"),
        Why::OffPattern,
        "under a swizzle, an operand must start on the first line of a pattern of 1024 bytes, keep within its lines of 128, and step by whole patterns; try `shared_layout((8,16), 16, K)`",
    );
    refused(
        &of("Sw<3,3,3> o 129024 o (64,16):(64,1)", "16, K"),
        Why::PastSharedMemory,
        "it ends at byte 266144, and a descriptor reaches only 2^18",
    );
    refused(
        &format!("descriptor_bits({}, 512)", of("Sw<3,3,3> o (8,16):(64,1)", "16, K")),
        Why::BufferAddress,
        "the buffer's address is 512, and must be a multiple of 1024 from 0 on",
    );
    refused(
        "shared_layout((12,64), 16, K)",
        Why::NotWholePatterns,
        "the major mode has 1024 bits and the other 12 elements, and they must be multiples of 128 and of 8",
    );
    assert_eq!(try_wgmma_descriptor(layout!((8, 16)), 16, 2).unwrap_err().why(), Why::NotAMajor);
}

#[test]
fn maps() {
    let of = |rest: &str| format!("tensor_map((1000,512):(512,1), {rest})");
    refused(
        &of("(8,64):(64,1), (8,64), 4"),
        Why::MapBits,
        "a tensor map has elements of 8, 16, 32 or 64 bits, and not 4",
    );
    refused(
        &of("(8,64):(64,1), (8,64), 16, 32"),
        Why::MapBlocks,
        "1 to 16 blocks can share a tile, and not 32",
    );
    refused(
        &of("Sw<3,3,3> o 8 o (8,64):(64,1), (8,64), 16"),
        Why::MapOffset,
        "the global layout must have no swizzle, and neither layout an offset",
    );
    refused(
        &of("(8,64):(64,1), (8,32), 16"),
        Why::MapTile,
        "the tile must have 1 to 2 modes and the shared layout's 512 elements, which must be some",
    );
    refused(
        &of("(3,128):(128,1), (8,48), 16"),
        Why::SharedStraddles,
        "the shared layout's leaves do not line up with the tile's modes; try `shared_layout((8,48), 16, K)`",
    );
    refused(
        &of("(8,64):(1,8), (8,64), 16"),
        Why::NoLine,
        "shared memory must start with a run along a leaf of the global layout that has the stride 1; try `shared_layout((8,64), 16, K)`",
    );
    refused(
        &of("(8,4):(4,1), (8,4), 16"),
        Why::BoxLine,
        "a line of the box has 8 bytes, and must be a multiple of 16; try dense lines",
    );
    refused(
        &of("Sw<3,3,3> o (8,32):(32,1), (8,32), 16"),
        Why::SwizzledLine,
        "a line of the box has 64 bytes, and under this swizzle must have 128; try `shared_layout((8,32), 16, K)`",
    );
    refused(
        &of("(64,64):(72,1), (64,64), 16"),
        Why::BoxStart,
        "a box starts 72 elements into shared memory, and each must start on a multiple of 128 bytes from 0 on; try `shared_layout((64,64), 16, K)`",
    );
    refused(&of("(8,64):(64,1), (8,64), 16, 3"), Why::BoxShare, "3 blocks cannot share a side of 8 evenly");
    refused(
        "tensor_map(((6,9),64):((64,512),1), (4,64):(64,1), (4,64), 16)",
        Why::TileStraddles,
        "in mode 0, a tile of 4 must take whole leaves of the global layout and then divide one",
    );
    refused(
        "tensor_map(make_layout((32,9,9,9,3,3)), make_layout((32,2,2,2,2,2)), (32,2,2,2,2,2), 32)",
        Why::MapRank,
        "it needs 6 dimensions, and a tensor map has 5; only modes that are not tiled can be folded into one",
    );
    refused(
        "tensor_map(4294967297:1, 128:1, 128, 8)",
        Why::MapExtent,
        "in mode 0, the extent 4294967297 must be from 1 to 2^32",
    );
    refused(
        "tensor_map((9,500):(500,1), (8,64):(64,1), (8,64), 16)",
        Why::MapStride,
        "in mode 0, the stride of 500 elements of 16 bits must be a multiple of 16 bytes in 0..2^40",
    );
}

#[test]
fn the_types_say_what_text_does() {
    let typed = [
        try_wgmma_descriptor(layout!((64, 16):({ 16 }, 1)), Const::<16>, K).unwrap_err(),
        try_tensor_map(
            layout!((9, 500):({ 500 }, 1)),
            layout!((8, 64):(64, 1)),
            shape!(8, 64),
            Const::<16>,
            Const::<2>,
        )
        .unwrap_err(),
    ];
    let texts = [
        "wgmma_descriptor((64,16):({16},1), 16, K)",
        "tensor_map((9,500):({500},1), (8,64):(64,1), (8,64), 16, 2)",
    ];
    for (typed, text) in typed.iter().zip(texts) {
        assert_eq!(eval(text).unwrap_err().to_string(), format!("column 1: {typed}"));
    }
}

#[test]
fn a_width_that_no_wgmma_has() {
    for name in [
        "SM90_64x12x16_F32F16F16_SS",
        "SM90_64x40x32_S32S8S8_SS_TN",
        "SM90_64x08x16_F32F16F16_SS",
        "SM90_64xNx16_F32F16F16_SS",
    ] {
        assert!(
            eval(&format!("atom({name}, C)"))
                .unwrap_err()
                .to_string()
                .contains("needs an N that is a multiple of 8"),
            "{name}"
        );
    }
}
