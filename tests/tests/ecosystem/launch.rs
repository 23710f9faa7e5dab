use layout_dsl::{launch::Argument, prelude::*};

#[test]
fn an_argument_is_a_count_and_then_its_leaves_as_bytes() {
    let argument = Argument::new(layout!(({ 100u32 }, 8):({ -3i64 }, 1)));
    let expected = [&3u32.to_ne_bytes()[..], &100u32.to_ne_bytes(), &(-3i64).to_ne_bytes()].concat();
    assert_eq!(bytemuck::bytes_of(&argument), expected);
    assert_eq!(bytemuck::bytes_of(&Argument::new(layout!((4, 8)))), [0; 4]);
}

#[test]
fn cudarc_takes_an_argument_at_the_users_cuda_version() {
    fn parameter_bytes(argument: impl cudarc::driver::DeviceRepr) -> usize {
        size_of_val(&argument)
    }
    assert_eq!(parameter_bytes(Argument::new(layout!({ 100u32 }:1))), 8);
    assert_eq!(parameter_bytes(Argument::new(layout!(100:1))), 4);
    assert_eq!(cudarc::driver::sys::CUDA_VERSION, 13000);
}
