//! The manifest of the GPU's crate, which gets its dependencies from where the user's package does.

use crate::toolchain::run;
use crate::{Result, read, variable, watch};
use std::path::{Path, PathBuf};
use std::process::Command;
use toml::{Table, Value};

const OURS: &str = r#"
    [workspace]
    resolver = "3"

    [lib]
    path = "lib.rs"
    crate-type = ["staticlib"] # runs LTO and needs no linker

    [profile.gpu]
    inherits = "release"
    opt-level = 3
    lto = "fat"
    codegen-units = 1
    debug = false
    incremental = false
"#;

pub struct Manifest {
    table: Table,
    /// What the package calls `layout_dsl`.
    pub library: String,
    /// Of the build that is under way: it has the lock file, the patches and cargo's configuration.
    pub root: PathBuf,
}

fn load(folder: &Path) -> Result<Table> {
    watch(&folder.join("Cargo.toml"));
    Ok(read(&folder.join("Cargo.toml"))?.parse()?)
}

/// A dependency in its long form, with a path that holds anywhere.
fn anchored(dependency: &Value, folder: &Path) -> Table {
    let mut table = dependency
        .as_table()
        .cloned()
        .unwrap_or_else(|| Table::from_iter([("version".into(), dependency.clone())]));
    if let Some(Value::String(path)) = table.get_mut("path") {
        *path = folder.join(&path).display().to_string();
    }
    table.remove("optional");
    table
}

/// The workspace's folder and its table.
fn workspace(package: &Path) -> Result<(PathBuf, Value)> {
    let mut cargo = Command::new(variable("CARGO")?);
    let file =
        run(cargo.args(["locate-project", "--workspace", "--message-format=plain"]).current_dir(package))?;
    let folder = Path::new(&file).with_file_name("");
    let table = load(&folder)?.remove("workspace").ok_or("the package has no workspace to inherit from")?;
    Ok((folder, table))
}

/// Those of the package, and then of its tests, with what they inherit from the workspace.
fn dependencies(manifest: &Table, package: &Path) -> Result<Vec<(String, Table)>> {
    let tables =
        ["dependencies", "dev-dependencies"].into_iter().filter_map(|kind| manifest.get(kind)?.as_table());
    let mut all: Vec<_> =
        tables.flatten().map(|(name, dependency)| (name.clone(), anchored(dependency, package))).collect();
    if all.iter().any(|(_, dependency)| dependency.contains_key("workspace")) {
        let (folder, workspace) = workspace(package)?;
        for (name, dependency) in
            all.iter_mut().filter(|(_, dependency)| dependency.contains_key("workspace"))
        {
            let mut inherited = anchored(&workspace["dependencies"][name.as_str()], &folder);
            let features = [&inherited, dependency]
                .map(|table| table.get("features").and_then(Value::as_array).cloned().unwrap_or_default());
            inherited.insert("features".into(), features.concat().into());
            *dependency = inherited;
        }
    }
    Ok(all)
}

impl Manifest {
    pub fn new(package: &Path, crates: &[String], out: &Path) -> Result<Self> {
        let manifest = load(package)?;
        let all = dependencies(&manifest, package)?;
        let is_library = |(name, table): &&(String, Table)| {
            table.get("package").and_then(Value::as_str).unwrap_or(name) == "layout-dsl"
        };
        let (library, mut dependency) = all
            .iter()
            .find(is_library)
            .cloned()
            .ok_or("add layout-dsl to [dependencies], with the feature `kernels`")?;
        // Its other features are for the host.
        let has_half = dependency
            .get("features")
            .and_then(Value::as_array)
            .is_some_and(|features| features.contains(&"half".into()));
        dependency.insert(
            "features".into(),
            Vec::from_iter(["kernels"].into_iter().chain(has_half.then_some("half"))).into(),
        );
        dependency.insert("default-features".into(), false.into());

        let mut chosen = Table::from_iter([(library.clone(), dependency.into())]);
        for wanted in crates {
            let found = all.iter().find(|(name, _)| name.replace('-', "_") == wanted.replace('-', "_"));
            let (name, dependency) =
                found.ok_or_else(|| format!("the kernels use `{wanted}`, which is not in [dependencies]"))?;
            chosen.entry(name).or_insert(dependency.clone().into());
        }

        let edition = match manifest["package"].get("edition") {
            Some(Value::Table(_)) => workspace(package)?.1["package"]["edition"].clone(),
            edition => edition.cloned().unwrap_or("2015".into()),
        };
        let mut table: Table = OURS.parse()?;
        table.insert("package".into(), Table::from_iter([("edition".into(), edition)]).into());
        table.insert("dependencies".into(), chosen.into());

        // A package that is itself a dependency is built in the `target` of another workspace.
        let entry = format!("name = \"{}\"", variable("CARGO_PKG_NAME")?);
        let has_lock =
            |folder: &&Path| read(&folder.join("Cargo.lock")).is_ok_and(|lock| lock.contains(&entry));
        let root = out.ancestors().chain(package.ancestors()).find(has_lock).unwrap_or(package);
        if let Some(Value::Table(mut patches)) = load(root)?.remove("patch") {
            for (_, patch) in patches.iter_mut().filter_map(|(_, source)| source.as_table_mut()).flatten() {
                *patch = anchored(patch, root).into();
            }
            table.insert("patch".into(), patches.into());
        }
        Ok(Manifest { table, library: library.replace('-', "_"), root: root.into() })
    }

    pub fn text(&self, name: &str) -> String {
        let mut table = self.table.clone();
        table["package"].as_table_mut().expect("it was made one").insert("name".into(), name.into());
        table.to_string()
    }
}
