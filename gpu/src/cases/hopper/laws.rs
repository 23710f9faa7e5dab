//! The laws of `wgmma_descriptor` and `tensor_map`, on a GPU, for a seeded sample of layouts.
//!
//! The layouts are text, and each gets a few lines of PTX of its own, so none of the library's kernels is involved.

use crate::bench::{Bench, check::Verdict};
use anyhow::{Context, Result};
use cudarc::driver::sys::{self, CUtensorMapDataType::*, CUtensorMapSwizzle::*};
use cudarc::driver::{CudaStream, DevicePtr, LaunchConfig, PushKernelArg};
use cudarc::nvrtc::Ptx;
use fastrand::Rng;
use layout_dsl::element::{E4M3, F16};
use layout_dsl::{DynLayout, eval};
use std::collections::BTreeSet;
use std::sync::Arc;

const SAMPLES: usize = 120;
/// Of shared memory, which starts at the address 1024.
const BYTES: usize = 40 << 10;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(stream) = bench.device.stream() else { return Ok(()) };
    let mut rng = Rng::with_seed(1);
    type Law = fn(&Arc<CudaStream>, &mut Rng) -> Result<Option<(String, Result<(), String>)>>;
    for (name, law) in [("wgmma_descriptor", descriptor as Law), ("tensor_map", map)] {
        let (mut kinds, mut verdict, mut count) = (BTreeSet::new(), Ok(()), 0);
        while count < SAMPLES {
            if let Some((kind, outcome)) = law(stream, &mut rng)? {
                (verdict, count) = (verdict.and(outcome), count + 1);
                kinds.insert(kind);
            }
        }
        let verdict = verdict.map_or_else(Verdict::Wrong, |()| {
            Verdict::Measured(format!("it holds, in {} kinds", kinds.len()))
        });
        bench.record(name, &format!("{SAMPLES} layouts"), verdict);
    }
    bench.record("tensor_map", "a short line", short_line(stream)?);
    Ok(())
}

/// Fills shared memory from `image`, runs `body` in a warpgroup, and gives shared memory back. `body` has the thread's
/// number in `t`, and the address of `data` in `data`.
fn execute(stream: &Arc<CudaStream>, body: &str, image: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    let each_word = |label: &str, work: &str| {
        format!(
            "shl.b32 i, t, 2; {label}: cvt.u64.u32 at, i; add.u64 at, at, image; add.u32 s, i, base; {work}
             add.u32 i, i, 512; setp.lt.u32 p, i, {BYTES}; @p bra {label}; fence.proxy.async; bar.sync 0;"
        )
    };
    let text = format!(
        ".version 8.0\n.target sm_90a\n.address_size 64
        .extern .shared .align 1024 .b8 memory[];
        .visible .entry probe(.param .u64 first, .param .u64 second) {{
            .reg .pred p; .reg .b32 t, i, s, word, base; .reg .b64 image, data, at;
            ld.param.u64 image, [first]; ld.param.u64 data, [second]; mov.u32 t, %tid.x; mov.u32 base, memory;
            setp.ne.u32 p, base, 1024; @p trap;
            {} {body} bar.sync 0; {} ret;
        }}",
        each_word("FILL", "ld.u32 word, [at]; st.shared.u32 [s], word;"),
        each_word("DUMP", "ld.shared.u32 word, [s]; st.u32 [at], word;"),
    );
    let function = stream.context().load_module(Ptx::from_src(text))?.load_function("probe")?;
    let (mut image, data) = (stream.clone_htod(image)?, stream.clone_htod(data)?);
    let shape =
        LaunchConfig { grid_dim: (1, 1, 1), block_dim: (128, 1, 1), shared_mem_bytes: BYTES as u32 + 8 };
    // SAFETY: the bodies keep to their buffers.
    unsafe { stream.launch_builder(&function).arg(&mut image).arg(&data).launch(shape) }?;
    Ok(stream.clone_dtoh(&image)?)
}

/// With A the identity, the product is B as the hardware reads it.
fn descriptor(stream: &Arc<CudaStream>, rng: &mut Rng) -> Result<Option<(String, Result<(), String>)>> {
    let (size, major) = [(1, "K"), (2, "K"), (4, "K"), (2, "MN")][rng.usize(..4)];
    let (flips, n, k, unit) = (rng.usize(..4), 8 * rng.usize(1..=32), 32 / size, 16 / size);
    let (line, pattern) = (unit << flips, if flips == 0 { unit } else { 8 * (unit << flips) });
    let (length, lines) = if major == "K" { (k, n) } else { (n, k) };
    let [along, across, start] = [12, 12, 4].map(|most| pattern * rng.usize(..most));
    let (used, start) = (length.min(line), start + unit * rng.usize(..1 << flips));
    let mut modes = [
        [format!("({used},{})", length / used), format!("(1,{along})")],
        [format!("(8,{})", lines / 8), format!("({line},{across})")],
    ];
    modes.rotate_left(usize::from(major == "K"));
    let [[a, da], [b, db]] = modes;
    let text = format!("Sw<{flips},{},3> o {start} o ({a},{b}):({da},{db})", unit.ilog2());
    let (layout, call) =
        (text.parse::<DynLayout>()?, format!("wgmma_descriptor({text}, {}, {major})", 8 * size));
    let Some(found) =
        eval(&call).ok().filter(|_| length % used == 0 && layout.offset_range().end as usize * size <= BYTES)
    else {
        return Ok(None);
    };

    let encode = |value: f32| match size {
        1 => vec![E4M3::nearest(value).0],
        2 => F16::nearest(value).0.to_le_bytes().into(),
        _ => value.to_le_bytes().into(),
    };
    let values: Vec<f32> = (0..BYTES / size).map(|_| rng.i8(-16..=16).into()).collect();
    let is_diagonal = |t: usize, word: usize, at: usize| {
        16 * (t / 32) + t % 32 / 4 + word % 2 * 8 == (word / 2 * 4 + t % 4) * (4 / size) + at
    };
    let identity = (0..128 * 16 / size)
        .flat_map(|i| encode(is_diagonal(i / unit, i % unit * size / 4, i % (4 / size)).into()));
    let sums = (0..n / 2).map(|sum| format!("d{sum}")).collect::<Vec<_>>().join(", ");
    // The sums of the first two warps, which hold all of B, then take the image's place.
    let stores: String =
        (0..n / 2).map(|sum| format!("@p st.shared.f32 [s + {}], d{sum};", 256 * sum)).collect();
    let body = format!(
        ".reg .f32 d<128>; .reg .b32 a<4>; mad.wide.u32 at, t, 16, data; ld.v4.b32 {{a0, a1, a2, a3}}, [at];
         wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n{n}k{k}.f32.{0}.{0} {{{sums}}}, {{a0, a1, a2, a3}}, {1}, 0, 1, 1{2};
         wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; bar.sync 0;
         mad.lo.u32 s, t, 4, base; setp.lt.u32 p, t, 64; {stores}",
        ["e4m3", "f16", "tf32"][size / 2],
        found.as_descriptor().context("it is one")?.bits(1024)?,
        if size == 2 { [", 0", ", 1"][usize::from(major == "MN")] } else { "" },
    );
    let image = execute(
        stream,
        &body,
        &Vec::from_iter(values.iter().flat_map(|&value| encode(value))),
        &Vec::from_iter(identity),
    )?;
    let is_right = (0..n * k).all(|index| {
        let (row, depth) = (index % n, index / n);
        let (t, sum) =
            (depth / 16 * 32 + depth % 8 * 4 + row % 8 / 2, row / 8 * 4 + depth % 16 / 8 * 2 + row % 2);
        f32::from_le_bytes(std::array::from_fn(|byte| image[256 * sum + 4 * t + byte]))
            == values[layout.at(index as i64) as usize]
    });
    Ok(Some((format!("{size} {major} {flips}"), if is_right { Ok(()) } else { Err(call) })))
}

/// The extents, strides in bytes and sides of a map, and the bits that its swizzle flips.
type Fields<'a> = ([&'a [i64]; 3], usize);

/// Loads each box, at its byte and its coordinates, into shared memory that holds 0xee.
fn load(
    stream: &Arc<CudaStream>,
    ([dims, strides, sides], flips): Fields,
    size: usize,
    global: &[u8],
    boxes: &[(usize, Vec<i64>)],
) -> Result<Vec<u8>> {
    let (global, mut map) = (stream.clone_htod(global)?, sys::CUtensorMap { opaque: [0; 16] });
    let element = [
        CU_TENSOR_MAP_DATA_TYPE_UINT8,
        CU_TENSOR_MAP_DATA_TYPE_UINT16,
        CU_TENSOR_MAP_DATA_TYPE_UINT32,
        CU_TENSOR_MAP_DATA_TYPE_UINT64,
    ];
    let swizzle = [
        CU_TENSOR_MAP_SWIZZLE_NONE,
        CU_TENSOR_MAP_SWIZZLE_32B,
        CU_TENSOR_MAP_SWIZZLE_64B,
        CU_TENSOR_MAP_SWIZZLE_128B,
    ];
    let narrow: Vec<_> = sides.iter().map(|&side| side as u32).collect();
    // SAFETY: each list has an entry for each dimension.
    #[rustfmt::skip]
    unsafe {
        sys::cuTensorMapEncodeTiled(
            &mut map, element[size.ilog2() as usize], dims.len() as u32, global.device_ptr(stream).0 as _,
            dims.as_ptr().cast(), strides.as_ptr().cast(), narrow.as_ptr(), [1; 5].as_ptr(),
            sys::CUtensorMapInterleave::CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle[flips],
            sys::CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_NONE, sys::CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
        ).result()?
    };
    map.opaque[1] &= !(1 << 21);
    let copy = |(to, at): &(usize, Vec<i64>)| {
        let at =
            (0..dims.len()).map(|dim| at.get(dim).unwrap_or(&0).to_string()).collect::<Vec<_>>().join(", ");
        format!(
            "@p cp.async.bulk.tensor.{}d.shared::cluster.global.mbarrier::complete_tx::bytes [base + {to}], [data, {{{at}}}], [s];",
            dims.len()
        )
    };
    let body = format!(
        "setp.eq.u32 p, t, 0; add.u32 s, base, {BYTES}; @p mbarrier.init.shared.b64 [s], 1; fence.proxy.async; bar.sync 0;
         @p mbarrier.arrive.expect_tx.shared.b64 _, [s], {}; {} WAIT: mbarrier.try_wait.parity.shared.b64 p, [s], 0; @!p bra WAIT;",
        boxes.len() * size * sides.iter().product::<i64>() as usize,
        boxes.iter().map(copy).collect::<String>(),
    );
    execute(
        stream,
        &body,
        &[0xee; BYTES],
        &Vec::from_iter(map.opaque.iter().flat_map(|word| word.to_le_bytes())),
    )
}

/// Loads the last tile of a tensor, which is the ragged one.
fn map(stream: &Arc<CudaStream>, rng: &mut Rng) -> Result<Option<(String, Result<(), String>)>> {
    let (size, rank, flips) = (1i64 << rng.usize(..4), rng.usize(1..=5), rng.usize(..4));
    let (unit, mut order) = (16 / size, Vec::from_iter(0..rank));
    rng.shuffle(&mut order);
    let (line, panels) = (if flips == 0 { unit * rng.i64(1..9) } else { unit << flips }, rng.i64(1..3));
    // Along `order`: a line, the other modes, and then further lines.
    let [mut tile, mut extents, mut strides, mut places] = [(); 4].map(|()| vec![1; rank]);
    let (mut stride, mut place) = (1, 1);
    for (number, &mode) in order.iter().enumerate() {
        let side = if number == 0 { line } else { 1 << rng.usize(..8 / rank + 1) };
        tile[mode] = if number == 0 { side * panels } else { side };
        (extents[mode], strides[mode], places[mode]) = (rng.i64(1..=2 * tile[mode]), stride, place);
        (stride, place) = ((stride * extents[mode] / unit + rng.i64(1..3)) * unit, place * side);
    }
    let list = |numbers: &[i64], first: Option<String>| {
        let item =
            |mode: usize| first.clone().filter(|_| mode == order[0]).unwrap_or(numbers[mode].to_string());
        format!("({})", (0..rank).map(item).collect::<Vec<_>>().join(","))
    };
    let plain = format!(
        "{}:{}",
        list(&tile, Some(format!("({line},{panels})"))),
        list(&places, Some(format!("(1,{place})")))
    );
    let (global, shared) = (
        format!("{}:{}", list(&extents, None), list(&strides, None)),
        format!("Sw<{flips},{},3> o {plain}", unit.ilog2()),
    );
    let call = format!("tensor_map({global}, {shared}, {}, {})", list(&tile, None), 8 * size);
    let (plain, shared, size) = (plain.parse::<DynLayout>()?, shared.parse::<DynLayout>()?, size as usize);
    let fits = shared.offset_range().end as usize * size <= BYTES;
    let Some(map) = eval(&call).ok().and_then(|value| value.as_tensor_map()).filter(|_| fits) else {
        return Ok(None);
    };

    let coordinate = |index: i64| {
        let digit = |mode: usize| index / tile[..mode].iter().product::<i64>() % tile[mode];
        Vec::from_iter((0..rank).map(|mode| (extents[mode] - 1) / tile[mode] * tile[mode] + digit(mode)))
    };
    let mut sorted = Vec::from_iter(0..plain.size());
    sorted.sort_by_cached_key(|&index| plain.at(index));
    let boxes = sorted.chunks(map.sides().iter().product::<i64>() as usize).map(|elements| {
        let at = eval(&format!(
            "crd2idx({}, tensor_map_coordinates({call}))",
            list(&coordinate(elements[0]), None)
        ))?;
        Ok((plain.at(elements[0]) as usize * size, at.to_integers().context("they are numbers")?))
    });
    let bytes: Vec<u8> = (0..stride as usize * size).map(|_| rng.u8(1..0xee)).collect();
    let found = load(
        stream,
        ([map.dims(), map.strides(), map.sides()], flips),
        size,
        &bytes,
        &boxes.collect::<Result<Vec<_>>>()?,
    )?;

    let mut expected = vec![0xee; BYTES];
    for index in 0..plain.size() {
        let (at, to) = (coordinate(index), &mut expected[shared.at(index) as usize * size..][..size]);
        match at.iter().zip(&extents).all(|(at, extent)| at < extent) {
            true => to.copy_from_slice(
                &bytes
                    [at.iter().zip(&strides).map(|(at, stride)| at * stride).sum::<i64>() as usize * size..]
                    [..size],
            ),
            false => to.fill(0),
        }
    }
    Ok(Some((
        format!("{size} {} {flips}", map.dims().len()),
        if found == expected { Ok(()) } else { Err(call) },
    )))
}

/// The driver takes a box whose lines are shorter than the swizzle's, which `tensor_map` refuses.
fn short_line(stream: &Arc<CudaStream>) -> Result<Verdict> {
    let bytes: Vec<u8> = (0..512).map(|byte| (byte / 16) as u8).collect();
    let found = load(stream, ([&[32, 8], &[64], &[32, 8]], 3), 2, &bytes, &[(0, vec![0, 0])])?;
    let lands_as = |text: &str| -> Result<bool> {
        let layout: DynLayout = text.parse()?;
        Ok((0..256).all(|index| found[2 * layout.at(index) as usize] == bytes[2 * index as usize]))
    };
    Ok(match (lands_as("Sw<3,3,3> o (32,8):(1,32)")?, lands_as("Sw<3,3,3> o (32,8):(1,64)")?) {
        (false, true) => Verdict::Measured("a line of 64 bytes takes 128".into()),
        (dense, _) => Verdict::Wrong(format!(
            "its lines are {}",
            if dense { "dense" } else { "neither dense nor 128 bytes apart" }
        )),
    })
}
