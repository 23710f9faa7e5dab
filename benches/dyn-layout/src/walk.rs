//! Sums the elements of a buffer at a layout's offsets. The hand-written loops know the rank, and
//! get the extents and strides at run time.

use crate::timing::compare;
use layout_dsl::DynLayout;
use std::hint::black_box;

pub fn run(wanted: &dyn Fn(&str) -> bool) {
    println!(
        "\n| offsets of | by hand, ns an element | `fold`, times that | `for`, times that |\n|---|---|---|---|"
    );
    let cases: [(&str, ByHand); 4] = [
        ("(128,64):(1,136)", two_loops),
        ("(64,64):(65,1)", two_loops),
        ("(8,32,16):(1,136,8)", three_loops),
        ("((4,4),(16,32)):((1,64),(4,256))", four_loops),
    ];
    for (text, by_hand) in cases.into_iter().filter(|(text, _)| wanted(&format!("offsets({text})"))) {
        let layout: DynLayout = text.parse().unwrap();
        let data: Vec<u32> = (0..layout.cosize() as u32).map(|n| n.wrapping_mul(0x9e37_79b9)).collect();
        let extents = layout.shape().to_integers().unwrap();
        let strides = layout.stride().unwrap().to_integers().unwrap();
        let by_hand = || by_hand(black_box(&data), black_box(&extents), black_box(&strides));
        let folding = || folded(black_box(&data), black_box(&layout));
        let stepping = || stepped(black_box(&data), black_box(&layout));
        assert_eq!([folding(), stepping()], [by_hand(); 2]);
        let (folding, hand) = compare(10, folding, by_hand);
        let (stepping, hand_again) = compare(10, stepping, by_hand);
        let each = hand / layout.size() as f64;
        println!("| `{text}` | {each:.2} | {:.2} | {:.2} |", folding / hand, stepping / hand_again);
    }
}

type ByHand = fn(&[u32], &[i64], &[i64]) -> u32;

#[inline(never)]
fn folded(data: &[u32], layout: &DynLayout) -> u32 {
    layout.offsets().fold(0, |sum, offset| sum.wrapping_add(data[offset as usize]))
}

#[inline(never)]
fn stepped(data: &[u32], layout: &DynLayout) -> u32 {
    let mut sum = 0u32;
    for offset in layout.offsets() {
        sum = sum.wrapping_add(data[offset as usize]);
    }
    sum
}

fn two_loops(data: &[u32], n: &[i64], d: &[i64]) -> u32 {
    let (&[n0, n1], &[d0, d1]) = (n, d) else { unreachable!() };
    let mut sum = 0u32;
    for j in 0..n1 {
        for i in 0..n0 {
            sum = sum.wrapping_add(data[(i * d0 + j * d1) as usize]);
        }
    }
    sum
}

fn three_loops(data: &[u32], n: &[i64], d: &[i64]) -> u32 {
    let (&[n0, n1, n2], &[d0, d1, d2]) = (n, d) else { unreachable!() };
    let mut sum = 0u32;
    for k in 0..n2 {
        for j in 0..n1 {
            for i in 0..n0 {
                sum = sum.wrapping_add(data[(i * d0 + j * d1 + k * d2) as usize]);
            }
        }
    }
    sum
}

fn four_loops(data: &[u32], n: &[i64], d: &[i64]) -> u32 {
    let (&[n0, n1, n2, n3], &[d0, d1, d2, d3]) = (n, d) else { unreachable!() };
    let mut sum = 0u32;
    for l in 0..n3 {
        for k in 0..n2 {
            for j in 0..n1 {
                for i in 0..n0 {
                    sum = sum.wrapping_add(data[(i * d0 + j * d1 + k * d2 + l * d3) as usize]);
                }
            }
        }
    }
    sum
}
