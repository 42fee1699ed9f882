//! Reads what a compiler said.

use crate::model::source::Language;

/// What GCC says of an assembler or a linker that met our limit on writing.
pub const FILE_TOO_LARGE: &str = "File size limit exceeded signal";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Severity {
	Error,
	Warning,
	Note,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
	pub severity: Severity,
	/// In the source itself. `None` for one in a library's header, or from the linker.
	pub line: Option<usize>,
	pub text: String,
	pub notes: Vec<Diagnostic>,
}

stored! { enum Severity { Error, Warning, Note } }
stored! { struct Diagnostic { severity, line, text, notes } }

const LABELS: [(&str, Severity); 5] = [
	(": error", Severity::Error),
	(": fatal error", Severity::Error),
	(": undefined reference", Severity::Error),
	(": warning", Severity::Warning),
	(": note", Severity::Note),
];

pub fn read(stderr: &str, language: Language) -> Vec<Diagnostic> {
	let (mut diagnostics, mut caller, prefix) = (Vec::<Diagnostic>::new(), None, language.main_file() + ":");
	// The indented lines quote the source.
	for said in stderr.lines().filter(|said| !said.starts_with(' ')) {
		let line = said.strip_prefix(&prefix).and_then(|rest| rest.split(':').next()?.parse().ok());
		let labelled = LABELS.iter().filter_map(|&(label, severity)| Some((said.find(label)?, severity)));
		match labelled.min_by_key(|&(at, _)| at) {
			// An error inside a template is the fault of the line that it was "required from".
			None => caller = line.or(caller),
			Some((at, severity)) => {
				let text = said[at + 2..].to_string();
				match diagnostics.last_mut().filter(|_| severity == Severity::Note) {
					Some(last) => last.notes.push(Diagnostic { severity, line, text, notes: Vec::new() }),
					None => diagnostics.push(Diagnostic { severity, line: line.or(caller), text, notes: Vec::new() }),
				}
				caller = None;
			}
		}
	}
	diagnostics
}

/// If none was recognised, the first line that is not about the source stands for them.
pub fn errors(mut diagnostics: Vec<Diagnostic>, stderr: &str) -> Vec<Diagnostic> {
	diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error && !diagnostic.text.contains("ld returned"));
	if diagnostics.is_empty() {
		let is_telling = |line: &&str| !line.trim().is_empty() && !line.starts_with(' ') && !line.starts_with("main.");
		let text = stderr.lines().find(is_telling).or(stderr.lines().next()).unwrap_or_default().to_string();
		diagnostics.push(Diagnostic { severity: Severity::Error, line: None, text, notes: Vec::new() });
	}
	diagnostics
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn errors_keep_their_lines_and_notes() {
		let said = "main.cpp: In function 'int main()':\n\
			main.cpp:4:2: error: reference to 'map' is ambiguous\n    4 |  map; // a: error: no\n\
			/usr/include/map.h:9:1: note: candidates are: 'class std::map'\n\
			main.cpp:7:6:   required from here\n/usr/include/sort.h:45:23: error: no match for 'operator<'\n\
			main.cpp:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1 exit status\n";
		let errors = errors(read(said, Language::Cpp), said);
		assert_eq!(errors.iter().map(|error| error.line).collect::<Vec<_>>(), [Some(4), Some(7), None]);
		assert_eq!((errors[0].notes.len(), errors[0].notes[0].line), (1, None));
		assert_eq!(errors[2].text, "undefined reference to `f'");
	}
}
