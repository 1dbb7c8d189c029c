//! A folder in which to run the program.

use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;

pub const FLOOR: &str = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n";
pub const WALK: &str = "t,x,z\n0,0,0\n0.5,0,0\n3.5,3,0\n4.51,3,0\n";

pub struct Shell(tempfile::TempDir);

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    /// It holds `floor.obj` and `walk.csv`.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("floor.obj", FLOOR);
        shell.write("walk.csv", WALK);
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// The JSON chunk of a GLB.
    pub fn glb(&self, name: &str) -> Value {
        serde_json::Deserializer::from_slice(&self.read(name)[20..]).into_iter().next().unwrap().unwrap()
    }

    /// Every file and its bytes.
    pub fn contents(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let names = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.map(|name| (name.clone(), self.read(&name))).collect()
    }

    #[track_caller]
    pub fn exits(&self, code: i32, args: &[&str]) -> Printed {
        let run = Command::new(env!("CARGO_BIN_EXE_surefoot")).current_dir(&self.0).args(args).assert().code(code);
        let output = run.get_output();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Printed { stdout, stderr }
    }

    /// Runs a line of arguments that have no spaces in them, and demands success.
    #[track_caller]
    pub fn run(&self, line: &str) -> Printed {
        self.exits(0, &line.split_whitespace().collect::<Vec<_>>())
    }

    /// Demands exit 1, one line that holds `cause`, and no file made or changed.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let before = self.contents();
        let Printed { stdout, stderr } = self.exits(1, &line.split_whitespace().collect::<Vec<_>>());
        assert!(stdout.is_empty() && stderr.lines().count() == 1 && stderr.contains(cause), "{line}: {stderr}");
        assert!(self.contents() == before, "{line} touched a file");
    }

    /// Writes a glTF of two bare legs, `units` to the metre, facing -Z with toes to show it.
    pub fn write_biped(&self, name: &str, units: f64) {
        let node = |name: &str, place: [f64; 3], children: &[usize]| {
            let mut node = serde_json::json!({ "name": name, "translation": place.map(|part| part * units) });
            if !children.is_empty() {
                node["children"] = children.into();
            }
            node
        };
        let mut nodes = vec![
            node("hips", [0.0, 0.95, 0.0], &[1, 3, 7]),
            node("spine", [0.0, 0.25, 0.0], &[2]),
            node("head", [0.0, 0.4, 0.0], &[]),
        ];
        for (side, x) in [("L", -0.1), ("R", 0.1)] {
            let hip = nodes.len();
            nodes.push(node(&format!("thigh.{side}"), [x, -0.02, 0.0], &[hip + 1]));
            nodes.push(node(&format!("shin.{side}"), [0.0, -0.42, -0.01], &[hip + 2]));
            nodes.push(node(&format!("foot.{side}"), [0.0, -0.43, 0.01], &[hip + 3]));
            nodes.push(node(&format!("toe.{side}"), [0.0, -0.06, -0.13], &[]));
        }
        self.write(name, serde_json::json!({ "asset": { "version": "2.0" }, "nodes": nodes }).to_string());
    }
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// Where each foot came down, from a report.
pub fn touchdowns(report: &Value) -> Vec<[f64; 3]> {
    let landings = report["footsteps"].as_array().unwrap().iter().filter(|step| step["kind"] == "touchdown");
    landings.map(|step| [0, 1, 2].map(|axis| number(&step["position"][axis]))).collect()
}
