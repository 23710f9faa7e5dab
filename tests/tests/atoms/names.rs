//! Which names there are, and what is said of the others.

use crate::exists;
use layout_dsl::notation::families;
use layout_dsl::{Why, eval};

#[test]
fn no_two_families_have_one_name() {
    let mut names: Vec<_> = families().iter().map(|family| *family.name).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn tcgen05_has_the_sizes_of_the_ptx_manual() {
    for family in families().iter().filter(|family| !family.parameters().is_empty()) {
        let (name, vector) = (*family.name, if family.parameters().len() == 3 { ",32" } else { "" });
        let has = |word| name.contains(word);
        for (m, n) in
            [32, 64, 128, 256].into_iter().flat_map(|m| [0, 4, 8, 16, 24, 48, 96, 256, 288].map(|n| (m, n)))
        {
            let (is_height, step) = match has("2x1SM") {
                true => (m == 256 || m == 128 && !has("MXF8"), if has("TS") || has("_S8") { 32 } else { 16 }),
                false if has("_S8") => (m == 64 || m == 128, if n == 8 { 8 } else { 16 }),
                false => (
                    m == 128 || m == 64 && !has("MX"),
                    if has("SM103") || has("TS") && m == 128 { 16 } else { 8 },
                ),
            };
            let atom = format!("{name}<{m},{n}{vector}>");
            assert_eq!(exists(&atom), is_height && (1..=256).contains(&n) && n % step == 0, "{atom}");
        }
    }
}

#[test]
fn a_mistake_says_what_to_write() {
    for (expression, words) in [
        ("atom(SM100_MMA_F16BF16_SS, C)", "needs `<M,N>`: M is 64 or 128, and N a multiple of 8, up to 256"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<>)", "needs `<M,N>`"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<128,64,16>)", "needs `<M,N>`"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<128,64,-1>)", "needs `<M,N>`"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<128,65600>)", "needs `<M,N>`"),
        ("make_tiled_mma(SM100_MMA_MXF4_SS<128,64>)", "V, the elements of a scale, is 16 or 32"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<half_t,half_t,float,128,64>)", "leave out C++'s types"),
        ("make_tiled_mma(SM100_MMA_F16BF16_SS<128,{64}>)", "takes integers"),
        ("make_tiled_mma(UniversalFMA<float>)", "write the name alone"),
        ("size(SM100_MMA_F16BF16_SS<128,64>)", "is an MMA atom"),
        ("make_tiled_mma(SM100_TMEM_LOAD_32dp32b4x)", "is a copy instruction"),
        ("copy_atom(XE_8x16x16_F32F16F16F32_TT, 16)", "is an MMA atom"),
        ("copy_atom(SM100_TMEM_LOAD_32dp32b3x, 32)", "a power of two"),
        ("atom(SM100_TMEM_LOAD_16dp256b64x, DST)", "for 16dp256b up to 32"),
        ("atom(SM100_TMEM_STORE_16dp128b128x_16b, DST)", "for 16dp128b up to 64"),
        ("atom(SM100_TMEM_LOAD_32dp32b04x, DST)", "a power of two"),
        ("atom(SM100_MMA_F16BF16_SS<128,64>, TMEM_A)", "one of SHAPE, THR, A, B, C, TMEM_C, not"),
        ("atom(SM100_MMA_MXF4_2x1SM_SS<128,64,16>, TMEM_SFB)", "C, TMEM_C, not"),
        ("atom(CDNA3_32x32x8_F32F16F16_MFMA, C)", "did you mean `CDNA1_32x32x8_F32F16F16_MFMA`"),
    ] {
        let message = eval(expression).unwrap_err().to_string();
        assert!(message.contains(words), "{expression}: {message}");
    }
}

#[test]
fn threads_that_name_one_tensor_memory_cannot_have_values_of_their_own() {
    for copy in [
        "make_tiled_copy(copy_atom(SM100_TMEM_LOAD_32dp32b1x, 32), 32, 32)",
        "make_tiled_copy_C(copy_atom(SM100_TMEM_STORE_16dp64b1x, 32), make_tiled_mma(SM90_64x64x16_F32F16F16_SS))",
    ] {
        assert_eq!(eval(copy).unwrap_err().why(), Why::ValuesNotShared, "{copy}");
    }
    // Both atoms along N have the same A.
    let twice = "make_tiled_mma(SM100_MMA_F16BF16_SS<128,64>, (1,2))";
    eval(&format!("make_tiled_copy_A(copy_atom(SM100_UTCCP_128dp256bit_2cta, 16), {twice})")).unwrap();
}
