//! The table of results.

use super::{Work, check::Verdict, timing::Timing};

pub struct Row<'a> {
    pub name: &'a str,
    pub size: &'a str,
    pub speed: Option<Speed>,
    pub verdict: Verdict,
}

pub struct Speed {
    pub work: Work,
    pub timing: Timing,
    pub ours: Timing,
}

pub fn print_header() {
    print(["kernel", "size", "speed", "spread", "ours/this", "result"]);
}

pub fn print_row(row: &Row) {
    let [rate, spread, ratio] = row.speed.as_ref().map(Speed::cells).unwrap_or_default();
    let result = match &row.verdict {
        Verdict::Exact => "exact".into(),
        Verdict::Close { relative_error } => format!("error {relative_error:.1e}"),
        Verdict::Measured(figures) => figures.clone(),
        Verdict::Wrong(reason) => format!("WRONG: {reason}"),
    };
    print([row.name, row.size, &rate, &spread, &ratio, &result]);
}

impl Speed {
    fn cells(&self) -> [String; 3] {
        let Timing { seconds, spread } = self.timing;
        let rate = match self.work {
            Work::Bytes(bytes) => format!("{:.0} GB/s", bytes as f64 / seconds / 1e9),
            Work::Flops(flops) => format!("{:.1} TFLOP/s", flops as f64 / seconds / 1e12),
        };
        let ratio = seconds / self.ours.seconds;
        [rate, format!("{:.1}%", spread * 100.0), format!("{ratio:.3}")]
    }
}

fn print([name, size, speed, spread, ratio, result]: [&str; 6]) {
    println!("{name:20} {size:20} {speed:>14} {spread:>7} {ratio:>10}  {result}");
}
