//! The views that an expression has, and the pictures of one: its own first, then those of its operands.

use crate::conflicts::cure;
use crate::explanation::labelled;
use crate::link::{self, Digits, Link};
use crate::panel::{Owners, Panel, window};
use crate::request::{Request, VIEWS};
use crate::subject::{Subject, Term};
use layout_dsl::inspect::script::message;
use layout_dsl::inspect::{Banks, Options, Ownership, Picture, Side, View, banks, ownership, show};
use layout_dsl::notation::shortened;
use layout_dsl::{DynValue, Error};
use serde_json::{Value, json};

/// An operation with more operands shows the first ones.
const MOST_PANELS: usize = 4;

struct Scene<'a> {
    subject: &'a Subject,
    request: &'a Request,
    panels: Vec<Panel>,
    json: Value,
}

pub fn draw(subject: &Subject, request: &Request) -> (Value, Vec<Panel>) {
    let views: Vec<_> = VIEWS.into_iter().filter(|view| has_view(subject, view)).collect();
    let view = request.view.filter(|view| views.contains(view)).or_else(|| usual_view(subject, &views));
    let json = json!({ "views": views, "view": view, "bits": subject.bits, "rust": subject.macro_line() });
    let mut scene = Scene { subject, request, panels: Vec::new(), json };
    let drawn = match view {
        Some("threads") => scene.threads(),
        Some("boxes") => scene.boxes(),
        Some("scales") => scene.scales(),
        Some("tiles") => scene.tiles(),
        Some("hardware") => scene.hardware(),
        Some("conflicts") => scene.conflicts(),
        Some("banks") => scene.result(View::Banks).map(|()| scene.operands(View::Banks, None)),
        Some(_) => scene.result(View::Offsets).map(|()| scene.operands(View::Offsets, None)),
        None => {
            scene.operands(View::Offsets, None);
            Ok(())
        }
    };
    match (drawn, &subject.ownership) {
        (Err(error), _) => scene.json["problem"] = message(&error).into(),
        (_, Some(Err(problem))) => scene.json["problem"] = format!("threads are not drawn: {problem}").into(),
        _ => {}
    }
    scene.json["panels"] = scene.panels.iter().map(Panel::json).collect();
    (scene.json, scene.panels)
}

fn has_view(subject: &Subject, view: &str) -> bool {
    let draws = |view| show(&subject.whole.notation, &subject.options.clone().view(view).crop(1, 1)).is_ok();
    let value = subject.whole.value.as_ref();
    match view {
        _ if value.and_then(DynValue::as_integer).is_some() => false,
        "threads" => subject.owners().is_some(),
        "boxes" => draws(View::Boxes),
        "scales" => subject.name.to_lowercase().contains("_sf") || subject.name == "block_scaled_atom",
        "tiles" => draws(View::Tiles),
        "offsets" => draws(View::Offsets),
        "hardware" => draws(View::Hardware),
        "banks" => draws(View::Banks),
        _ => {
            subject.memory().is_some()
                || subject.ownership.is_none() && subject.whole.layout().is_some() && draws(View::Banks)
        }
    }
}

/// As `layout show` chooses.
fn usual_view(subject: &Subject, views: &[&'static str]) -> Option<&'static str> {
    let is_swizzled = subject.whole.layout().is_none_or(|layout| layout.stride().is_none());
    views.iter().copied().find(|&view| match view {
        "tiles" => subject.name.ends_with("_divide") || subject.name == "local_tile",
        "offsets" => !(is_swizzled && views.contains(&"banks")),
        "hardware" => false,
        _ => true,
    })
}

impl Scene<'_> {
    /// A picture of the size of the first one moves with it, until it is moved by itself.
    fn picture(&self, draw: impl Fn(&Options) -> Result<Picture, Error>) -> Result<Picture, Error> {
        let start = |size| {
            let follows = self.panels.first().is_some_and(|first| first.picture.size == size);
            let own = self.request.starts.get(self.panels.len()).copied().flatten();
            own.or(self.request.starts[0].filter(|_| follows)).unwrap_or_default()
        };
        window(&self.subject.options, start, draw)
    }

    fn add(&mut self, heading: &str, term: &Term, view: View, link: Link) -> Result<&mut Panel, Error> {
        let bits = self.subject.bits;
        let picture =
            self.picture(|options| show(&term.notation, &options.clone().view(view).element_bits(bits)))?;
        let mut panel = Panel::new(heading, term, picture, link);
        panel.bits = (view == View::Banks || term.layout().is_some()).then_some(bits);
        Ok(self.push(panel))
    }

    fn push(&mut self, panel: Panel) -> &mut Panel {
        self.panels.push(panel);
        self.panels.last_mut().expect("it was just pushed")
    }

    fn add_threads(
        &mut self,
        heading: &str,
        term: &Term,
        owners: Ownership,
        link: Link,
    ) -> Result<&mut Panel, Error> {
        let mut picture = self.picture(|options| owners.picture(options))?;
        picture.title = shortened(&term.notation.split_whitespace().collect::<Vec<_>>().join(" "), 240);
        let mut panel = Panel::new(heading, term, picture, link);
        panel.owners = Owners::OfTile(owners);
        Ok(self.push(panel))
    }

    /// How a linear layout is linked where its picture is of the tensor, and not of its inputs.
    fn tensor_link(&self) -> Option<Link> {
        let linear = self.subject.whole.value.as_ref()?.as_linear()?;
        Some(Link::Coordinate(linear.out_dims().map(|(_, size)| size).collect()))
    }

    fn result(&mut self, view: View) -> Result<(), Error> {
        let subject = self.subject;
        let link =
            self.tensor_link().filter(|_| view == View::Banks).unwrap_or_else(|| link::of_result(subject));
        let values = subject.owners().and_then(|owners| Some((owners, owners.thread()?)));
        let heading = values.map_or("Result".into(), |(_, thread)| format!("Thread {thread}'s values"));
        let panel = self.add(&heading, &subject.whole, view, link)?;
        panel.digits = Digits::of(subject);
        if let Some((owners, thread)) = values {
            panel.owners = Owners::OfValues(owners.clone(), thread);
        }
        Ok(())
    }

    /// Those that have a picture, but for one that is drawn already.
    fn operands(&mut self, view: View, drawn: Option<usize>) {
        let subject = self.subject;
        for (index, operand) in subject.operands.iter().enumerate().filter(|(index, _)| Some(*index) != drawn)
        {
            let is_linear = operand.value.as_ref().and_then(DynValue::as_linear).is_some();
            if self.panels.len() == MOST_PANELS || operand.layout().is_none() && !is_linear {
                continue;
            }
            let view = if is_linear { View::Offsets } else { view };
            let added =
                self.add(&format!("Operand {}", index + 1), operand, view, link::of_operand(subject, index));
            if let (Ok(panel), Some(owners)) =
                (added, subject.owners().filter(|_| subject.memory() == Some(index)))
            {
                panel.owners = Owners::OfTile(owners.clone());
            }
        }
    }

    fn tiles(&mut self) -> Result<(), Error> {
        let (subject, source) = (self.subject, self.subject.source().unwrap_or(0));
        let operand = &subject.operands[source];
        let heading = format!("Parts of operand {}", source + 1);
        self.add(&heading, &subject.whole, View::Tiles, Link::through(operand))?.term = operand.clone();
        self.result(View::Offsets)?;
        self.operands(View::Offsets, Some(source));
        Ok(())
    }

    fn threads(&mut self) -> Result<(), Error> {
        let (subject, whole) = (self.subject, &self.subject.whole);
        let Some(owners) = subject.owners().cloned() else { return Ok(()) };
        let by_element = Link::Coordinate(owners.extents().into());
        let side = |side| ownership(&whole.notation, &subject.options.clone().side(side));
        if whole.is_tiled("Mma") {
            self.add_threads("C: M × N", whole, owners, Link::None)?;
            self.add_threads("A: M × K", whole, side(Side::A)?, Link::None)?;
            self.add_threads("B: N × K", whole, side(Side::B)?, Link::None)?;
        } else if whole.is_tiled("Copy") {
            self.add_threads("Source", whole, owners, by_element.clone())?;
            self.add_threads("Destination", whole, side(Side::Destination)?, by_element)?;
            if self.panels[0].picture == self.panels[1].picture {
                self.panels.pop();
                self.panels[0].heading = "Source and destination".into();
            }
        } else if let Some(memory) = subject.memory().filter(|_| {
            self.request.tile.is_none() || whole.value.as_ref().and_then(DynValue::as_layout).is_none()
        }) {
            let link = Link::through(&subject.operands[memory]);
            self.add_threads("Owners", whole, owners, link)?.bits = Some(subject.bits);
            self.result(View::Offsets)?;
            self.operands(View::Offsets, None);
        } else if self.tensor_link().is_some() {
            self.add_threads("Owners", whole, owners.clone(), by_element)?;
            self.add("Registers by lanes", whole, View::Hardware, Link::Text)?.owners =
                Owners::OfTile(owners);
        } else {
            // A layout from (thread, value) gives 1-D indices into the tile. A copy atom's counts bits.
            let counts_elements =
                !subject.operands.iter().any(|part| ["SRC", "DST", "REF"].contains(&&*part.notation));
            self.add_threads("Owners", whole, owners, Link::Coordinate(vec![i64::MAX]))?;
            if counts_elements {
                self.add("Threads by values", whole, View::Offsets, Link::through(whole))?.bits = None;
            }
        }
        Ok(())
    }

    fn hardware(&mut self) -> Result<(), Error> {
        let (subject, link) = (self.subject, self.tensor_link().unwrap_or(Link::None));
        let panel = self.add("Registers by lanes", &subject.whole, View::Hardware, Link::Text)?;
        if let Some(owners) = subject.owners() {
            panel.owners = Owners::OfTile(owners.clone());
            self.add_threads("Owners", &subject.whole, owners.clone(), link)?;
        }
        self.operands(View::Offsets, None);
        Ok(())
    }

    fn boxes(&mut self) -> Result<(), Error> {
        let subject = self.subject;
        let [global, shared, tile, bits, ..] = &subject.operands[..] else { return Ok(()) };
        let bits = bits.value.as_ref().and_then(DynValue::as_integer).and_then(|bits| bits.try_into().ok());
        let panel = self.add("In shared memory", &subject.whole, View::Boxes, Link::through(shared))?;
        (panel.term.value, panel.bits) =
            (Term::derived(&format!("make_layout({})", tile.notation)).value, bits);
        let first = Term::derived(&format!("composition({}, {})", global.notation, tile.notation));
        // A map may be right although this composition of run-time extents is refused.
        if let Ok(panel) = self.add("In global memory", &first, View::Offsets, Link::through(shared)) {
            (panel.term.written, panel.bits) = (global.written.clone(), None);
            panel.picture.notes.push("The first tile.".into());
        }
        Ok(())
    }

    fn scales(&mut self) -> Result<(), Error> {
        let (subject, whole) = (self.subject, &self.subject.whole);
        let mut scales = format!("filter_zeros({})", whole.notation);
        let mode = match &*subject.name {
            "block_scaled_sfa" | "tile_atom_to_shape_SFA" => Some(0),
            "block_scaled_sfb" | "tile_atom_to_shape_SFB" => Some(1),
            _ => None,
        };
        let padded = mode.zip(<&[Term; 2]>::try_from(&subject.operands[..]).ok());
        if let Some((mode, [Term { notation: vector, .. }, Term { notation: problem, .. }])) = padded {
            let data = format!("(size({problem}, {mode}), ceil_div(size({problem}, 2), {vector}))");
            scales = format!("with_origin(select({scales}, 0, 1), {data})");
        }
        let scales = Term::new(&whole.written, &scales);
        let panel = self.add("Scales", &scales, View::Offsets, Link::through(&scales))?;
        panel.picture.notes.insert(0, "Each cell is one scale, and its offset.".into());
        panel.bits = None;
        if padded.is_some() {
            let atom = Term::derived("(32,16):(16,1)");
            let panel = self.add("The first atom", &atom, View::Offsets, Link::through(&atom))?;
            panel.picture.notes.push("As memory has it: 32 lines of 16 bytes.".into());
            panel.bits = None;
        }
        let panel = self.add("Elements", whole, View::Offsets, Link::through(whole))?;
        panel.picture.notes.insert(0, "Each cell is an element, and the offset of its scale.".into());
        panel.bits = None;
        Ok(())
    }

    fn add_phase(&mut self, heading: &str, term: &Term, found: &Banks, link: Link) {
        self.push(Panel::new(heading, term, found.picture(), link)).owners =
            Owners::Queued(found.conflicts.value);
    }

    fn conflicts(&mut self) -> Result<(), Error> {
        let subject = self.subject;
        let found = banks(&subject.whole.notation, &subject.options)?;
        self.json["report"] =
            json!({ "degree": found.conflicts.degree, "facts": labelled(&found.to_string()) });
        self.add_phase("The worst phase", &subject.whole, &found, Link::Detail(found.vector.into()));
        if let Some(cure) = cure(subject, &found) {
            let (heading, label) = match &*cure.swizzle {
                "" => ("Without the swizzle".into(), "Remove the swizzle".into()),
                swizzle => (format!("With {swizzle}"), format!("Apply {swizzle}")),
            };
            self.add_phase(&heading, &cure.term, &cure.banks, Link::None);
            self.json["report"]["cure"] = json!({ "label": label, "line": cure.term.written });
        }
        let memory = subject.memory().map_or(&subject.whole, |memory| &subject.operands[memory]);
        let panel = self.add("Banks", memory, View::Banks, Link::through(memory))?;
        match subject.owners() {
            Some(owners) => panel.owners = Owners::OfTile(owners.clone()),
            None => panel
                .picture
                .notes
                .push("Mode 0 counts as the thread, and the other modes as its values.".into()),
        }
        Ok(())
    }
}
