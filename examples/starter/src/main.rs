use layout_dsl::launch::{Device, Error};

fn main() -> Result<(), Error> {
    let device = Device::any();
    let values = Vec::from_iter(0..100 * 72);
    let (doubled, _) = starter::doubled(&device, &values, 72)?;
    assert!(doubled.into_iter().eq(values.iter().map(|value| 2 * value)));
    println!("doubled a 100×72 matrix on {device}");
    Ok(())
}
