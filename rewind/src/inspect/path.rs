use alloc::{format, string::String};

/// One step of a path such as `enemies[3].velocity.y`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Field(&'static str),
    Index(usize),
}

/// Without `indices`, one path stands for every element of a collection: `enemies[_].rng`.
pub(super) fn write(path: &[Step], indices: bool) -> String {
    let steps = path.iter().map(|step| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Index(index) if indices => format!("[{index}]"),
        Step::Index(_) => "[_]".into(),
    });
    let path: String = steps.collect();
    path.strip_prefix('.').map_or_else(|| format!("self{path}"), String::from)
}
