//! The messages of reasons that only text or run-time values can give.

use layout_dsl::{Error, Why, eval, prelude::*};

#[track_caller]
fn refused<T>(result: Result<T, Error>, why: Why, message: &str) {
    let error = result.err().expect("it is refused");
    assert_eq!((error.why(), &*error.to_string()), (why, message));
}

#[test]
fn text_past_the_limit() {
    refused(eval(&" ".repeat(70_000)), Why::TextLimit, "column 1: the text is past the limit of 65000 bytes");
}

#[test]
fn a_run_time_unit_stride_cannot_be_widened() {
    refused(
        layout!(16:{1}).try_upcast(Const::<2>),
        Why::RunTimeStrideSplits,
        "upcast(16:{1}, 2): the run-time stride 1 is not a multiple of 2; if it is a unit stride, make it static",
    );
}

#[test]
fn an_operand_that_wrapped() {
    refused(
        layout!(8:1).try_at(0usize.wrapping_sub(1)),
        Why::OperandRange,
        "at(8:1, {9223372036854775807}): an integer operand is outside the range of `i64`, so its true value is not shown; did a subtraction wrap?",
    );
}

#[test]
fn a_value_too_wide_for_its_leaf() {
    let tall: DynLayout = "(5000000000,8):(8,1)".parse().unwrap();
    refused(
        tall.to_typed::<Layout!((u32, 8):(8, 1))>(),
        Why::LeafDoesNotFit,
        "to_typed((5000000000,8):(8,1), (?,8):(8,1)): a run-time leaf does not fit in the type that would hold it",
    );
}

#[test]
fn a_layout_that_leaves_its_buffer() {
    refused(
        Tensor::new(&[0; 31], layout!((4, 8):(8, 1))),
        Why::BufferTooShort,
        "Tensor::new((4,8):(8,1)): the layout reaches offset 31, and the buffer has 31 elements",
    );
    refused(
        Tensor::new(&[0; 8], layout!(8:-1)),
        Why::BeforeBuffer,
        "Tensor::new(8:-1): the layout reaches offset -7, before the buffer; say where offset 0 is, with `Tensor::starting_at`",
    );
}

#[test]
fn a_misaligned_address() {
    let words = [0u32; 9];
    let odd = if words.as_ptr().addr().is_multiple_of(8) { &words[1..] } else { &words[..] };
    refused(
        Tensor::new(odd, layout!(8:1)).unwrap().aligned::<8>(),
        Why::AddressMisaligned,
        "aligned(8:1): the address must be a multiple of 8 bytes, and it is 4 past one",
    );
}

#[test]
fn an_element_past_the_edge() {
    let matrix = Tensor::new(&[0; 60], layout!((10, 6):(6, 1))).unwrap();
    refused(
        matrix.ragged_tile(shape!(4, 4), (2, 0)).try_get((3, 0)),
        Why::PastEdge,
        "at((4,4):(6,1), ({3},{0})): element 3 of this tile lies past the edge of its tensor",
    );
}

#[test]
fn a_start_inside_a_nested_mode() {
    let nested = Tensor::new(&[0; 16], layout!(((2, 2), 4):((1, 8), 2))).unwrap();
    refused(
        nested.try_domain_offset((1, 0)),
        Why::NestedStart,
        "domain_offset(((2,2),4):((1,8),2), ({1},{0})): in mode 0, a mode of several leaves cannot start at 1; tile it and slice instead",
    );
}

#[test]
fn mutable_parts_that_are_shared() {
    let mut words = [0; 512];
    let tensor = Tensor::new(&mut words, layout!((32, 16))).unwrap();
    let copy = layout!(make_tiled_copy_A(1, make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2, 2))));
    refused(
        tensor.partitions_D_mut(copy),
        Why::SharedParts,
        "partition_D((32,16):(1,32)): 128 threads have only 64 distinct shares, so these cannot be mutable",
    );

    let mut bytes = [0u8; 4];
    let nibbles = Tensor::packed(&mut bytes, layout!(8:1)).unwrap();
    refused(
        nibbles.local_partitions_mut(layout!(2:1)),
        Why::SharedBytes,
        "local_partition(8:1): this would cut a byte in two; it needs whole pairs of 4-bit elements",
    );
}

#[test]
fn more_scales_than_there_is_room_for() {
    let scales = layout!(blockwise_sfa((128, 128, 128), MN, (256, 128, 256, 1)));
    let plain = Tensor::new(&[0f32; 6], layout!((3, 2))).unwrap();
    refused(
        layout_dsl::scale::pack(scales, &plain, &mut [0.0; 4]),
        Why::TooManyScales,
        "pack(((128,2),(128,2),1):((0,1),(0,2),4), (3,2):(1,3)): the plain tensor has 3 scales along a mode that has room for 2",
    );
}

#[test]
fn rows_that_are_not_known_to_be_aligned() {
    use layout_dsl::{atom::SM75_U32x4_LDSM_N, nvptx};
    let panic = std::panic::catch_unwind(|| {
        // SAFETY: the refusal comes before any access, and off a GPU an instruction only panics.
        unsafe {
            let rows = Tensor::from_storage(nvptx::Shared::<u16>::at(2), layout!(8:1));
            nvptx::load_matrices(SM75_U32x4_LDSM_N, &rows, &mut fragment(shape!(8), 0u16));
        }
    });
    let message = panic.unwrap_err().downcast::<String>().unwrap();
    assert!(message.ends_with(&Why::NotKnownAligned.template().replace("{0}", "16")), "{message}");
}

#[test]
fn offsets_that_are_not_narrow() {
    let pitch = u32::MAX;
    refused(
        layout_dsl::Narrow::new(layout!((2, 2):(pitch, 1))),
        Why::NotNarrow,
        "Narrow::new((2,2):({4294967295},1)): the offsets run from 0 to 4294967296, which a `u32` does not hold",
    );
}
