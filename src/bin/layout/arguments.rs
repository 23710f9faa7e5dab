//! The command line, and its help.

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use layout_dsl::inspect::{self, Options};
use std::path::PathBuf;
use std::str::FromStr;

/// Computes with tensor layouts in CuTe's notation, and draws them.
#[derive(Parser)]
#[command(
    name = "layout",
    version,
    after_help = "\
Examples:
  layout eval 'zipped_divide((8,8):(8,1), <2,4>)'
  layout show 'Sw<3,3,3> o (8,64):(64,1)'
  layout explain 'composition((4,3):(1,8), 6:1)'
  layout banks '(32,8):(64,1)'

Exit status: 0, or 1 if an expression is refused, or 2 for a bad command line or file.
Output is coloured on a terminal, unless NO_COLOR is set."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print JSON, one line for each expression
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// The tensor's shape for a pasted attribute of Triton's, such as 128,64 or 'tensor<128x64xf16>'
    #[arg(long, global = true, value_name = "SIZES", value_parser = shape, display_order = 99)]
    pub shape: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate an expression, or each line of standard input
    #[command(after_help = "\
Examples:
  layout eval 'coalesce((2,(1,6)):(1,(6,2)))'
  layout eval 'zipped_divide(({1000},64):(64,1), <128,64>)'    # {1000} is a run-time value
  layout eval < expressions.txt")]
    Eval {
        /// Without it, each line of standard input gives one line of output
        #[arg(allow_hyphen_values = true)]
        expression: Option<String>,
    },
    /// Draw a layout, its tiles, its threads or its banks
    #[command(after_help = "\
Examples:
  layout show '(4,(2,4)):(2,(1,8))'
  layout show 'zipped_divide((8,8):(8,1), <2,4>)'
  layout show 'make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2))' --side A --svg a.svg
  layout show '(4,4):(4,1)' --tile 4,4
  layout show 'nvidia_mma(2, (2,2), (16,8), (32,16))' --view hardware
  layout show 'ascend(zN, 16, 100, 70)' --start 90,60")]
    Show(Show),
    /// Give an expression's steps and its layout's facts, or say why it is refused
    #[command(after_help = "\
Examples:
  layout explain 'logical_divide(coalesce((4,6):(1,4)), 4:2)'
  layout explain '(4,8):(9,1)'
  layout explain 'atom(SM80_16x8x16_F32F16F16F32_TN, C)' --element 9,2
  layout explain 'local_partition((8,8):(8,1), (2,4), 0)' --thread 5 --value 1")]
    Explain(Explain),
    /// Find the bank conflicts and coalescing of an access, and a swizzle that helps
    #[command(after_help = "\
Examples:
  layout banks '(32,8):(64,1)'
  layout banks '32:32' --bits 32
  layout banks 'partition_D(make_tiled_copy(8, (16,2), (1,8)), (16,64):(64,1), 0)'")]
    Banks(Banks),
    /// List the atoms, by architecture and type
    #[command(after_help = "\
Examples:
  layout atoms --arch sm100
  layout atoms --type bf16")]
    Atoms(crate::atoms::Atoms),
    /// Print a script that completes this command in a shell
    #[command(after_help = "\
Examples:
  source <(layout completions bash)
  layout completions fish > ~/.config/fish/completions/layout.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Show {
    /// A layout, a divide, a partition, a tiled copy or MMA, an atom or a linear layout
    #[arg(allow_hyphen_values = true)]
    pub expression: String,
    /// The kind of picture [default: by the expression]
    #[arg(long)]
    pub view: Option<View>,
    /// Write the picture to this file instead, or with `-` to standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "json")]
    pub svg: Option<PathBuf>,
    /// The most cells to draw, up to 256,256 [default: 32,32, or what fits the terminal]
    #[arg(long, value_name = "ROWS,COLUMNS", value_parser = pair::<usize>)]
    pub crop: Option<[usize; 2]>,
    /// The element at the top left
    #[arg(long, value_name = "ROW,COLUMN", value_parser = pair::<i64>, default_value = "0,0")]
    pub start: [i64; 2],
    /// The most elements in one cell of the banks [default: 16 bytes]
    #[arg(long, value_name = "N")]
    vector: Option<u32>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Explain {
    /// Any expression
    #[arg(allow_hyphen_values = true)]
    pub expression: String,
    /// Say which threads own this element
    #[arg(long, value_name = "ROW,COLUMN", value_parser = integers, conflicts_with_all = ["thread", "value"])]
    pub element: Option<Integers>,
    /// List this thread's elements [default: the thread of a partition]
    #[arg(long, value_name = "T")]
    pub thread: Option<i64>,
    /// Say which element this value of the thread is
    #[arg(long, value_name = "V")]
    pub value: Option<i64>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Banks {
    /// A partition, or a layout from (thread, value) to offsets
    #[arg(allow_hyphen_values = true)]
    pub expression: String,
    /// The width of an element [default: what the expression states, or 16]
    #[arg(long, value_name = "N")]
    bits: Option<u32>,
    /// The values that a thread moves at once [default: as many as it can]
    #[arg(long, value_name = "N")]
    vector: Option<u32>,
    /// Draw the worst phase in this file instead, or with `-` on standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "json")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct Reading {
    /// Read the layout as (thread, value) to a column-major index into this tile
    #[arg(long, value_name = "ROWS,COLUMNS", value_parser = integers)]
    tile: Option<Integers>,
    /// The side of a tiled copy or MMA [default: S, or C]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// The width of an element, for banks and copy atoms [default: what the expression states, or 16]
    #[arg(long, value_name = "N")]
    pub bits: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum View {
    Offsets,
    Tiles,
    Threads,
    Banks,
    Hardware,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "verbatim")]
enum Side {
    S,
    D,
    A,
    B,
    C,
}

#[derive(Clone)]
pub struct Integers(pub Vec<i64>);

/// `4,8`, `(4,8)` or `4x8`.
fn list<T: FromStr>(text: &str) -> Result<Vec<T>, &'static str> {
    let bare = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
    let entries = bare.split([',', 'x']).map(|entry| entry.trim().parse());
    entries.collect::<Result<_, _>>().map_err(|_| "expected integers such as 4,8")
}

fn integers(text: &str) -> Result<Integers, &'static str> {
    list(text).map(Integers)
}

fn shape(text: &str) -> Result<String, layout_dsl::Error> {
    inspect::from_mlir("", Some(text)).map(|_| text.into())
}

fn pair<T: FromStr>(text: &str) -> Result<[T; 2], &'static str> {
    list(text)?.try_into().map_err(|_| "expected two integers, such as 4,8")
}

/// Sets an option if its flag is given.
fn with<T>(options: Options, flag: Option<T>, set: impl FnOnce(Options, T) -> Options) -> Options {
    match flag {
        Some(value) => set(options, value),
        None => options,
    }
}

impl Reading {
    pub fn options(&self) -> Options {
        let side = self.side.map(|side| match side {
            Side::S => inspect::Side::Source,
            Side::D => inspect::Side::Destination,
            Side::A => inspect::Side::A,
            Side::B => inspect::Side::B,
            Side::C => inspect::Side::C,
        });
        let options = with(with(Options::new(), self.bits, Options::element_bits), side, Options::side);
        with(options, self.tile.as_ref().map(|tile| &tile.0[..]), Options::tile)
    }
}

impl Show {
    pub fn options(&self) -> Options {
        let view = self.view.map(|view| match view {
            View::Offsets => inspect::View::Offsets,
            View::Tiles => inspect::View::Tiles,
            View::Threads => inspect::View::Threads,
            View::Banks => inspect::View::Banks,
            View::Hardware => inspect::View::Hardware,
        });
        let options = with(self.reading.options().start(self.start[0], self.start[1]), view, Options::view);
        let options = with(options, self.crop, |options, [rows, columns]| options.crop(rows, columns));
        with(options, self.vector, Options::vector)
    }
}

impl Banks {
    pub fn options(&self) -> Options {
        with(with(Options::new(), self.bits, Options::element_bits), self.vector, Options::vector)
    }
}
