//! The one table of languages: the standards to try, and the options for each purpose.

use super::toolchain::Toolchain;
use crate::model::limits::{Allowance, Venue};
use crate::model::source::{Language, Source};
use std::ffi::OsString;

/// Judges that use the standard streams define this. NOIP does not, and programs tell the two apart by it.
pub const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

/// Words its complaint as GCC would. `compile` alone would let through a GBK comment, which `python3 main.py` refuses.
pub(super) const PYTHON_CHECK: &str = "
import sys, tokenize
try:
    tokenize.open('main.py').read()
    compile(open('main.py', 'rb').read(), 'main.py', 'exec')
except Exception as error:
    line = getattr(error, 'lineno', None)
    sys.exit('main.py:%s error: %s: %s' % ('%d:' % line if line else '', type(error).__name__, getattr(error, 'msg', error)))
";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
	/// As a judge would build it.
	Marks,
	/// Stops at undefined behaviour, and says what and where.
	Sanitized,
	/// Stops there too, for a compiler that lacks the sanitizers' libraries.
	Trapping,
	/// Quick to compile, for trying many edits.
	Draft,
}

#[derive(Clone)]
pub struct Recipe {
	pub profile: Profile,
	pub venue: Venue,
	pub allowance: Allowance,
	/// The option that chooses one. With `None`, each is tried.
	pub standard: Option<OsString>,
	/// Files to put beside the source.
	pub headers: Vec<Source>,
}

/// What CSP compiles with.
pub const CONTEST_STANDARD: &str = "-std=gnu++14";
/// Dev-C++ 5.11's default, under which a global may be called `next` or `end`.
pub const OLDEST_STANDARD: &str = "-std=gnu++98";

/// Luogu's comes first. The newer ones have the spellings that old compilers know too.
fn standards(language: Language) -> &'static [&'static str] {
	match language {
		Language::Cpp => &[CONTEST_STANDARD, "-std=gnu++1z", "-std=gnu++2a"],
		Language::C => &["-std=gnu99", "-std=gnu11", "-std=gnu2x"],
		Language::Python => &["-I"],
		Language::Rust => &["--edition=2021"],
	}
}

/// The file that a build leaves to be run.
pub fn product(language: Language) -> String {
	match language {
		Language::Python => language.main_file(),
		_ => format!("main{}", std::env::consts::EXE_SUFFIX),
	}
}

impl Recipe {
	pub fn for_marks(venue: Venue, allowance: Allowance) -> Recipe {
		Recipe { profile: Profile::Marks, venue, allowance, standard: None, headers: Vec::new() }
	}

	pub(super) fn is_oldest(&self) -> bool {
		self.standard.as_deref() == Some(OLDEST_STANDARD.as_ref())
	}

	pub fn with_profile(&self, profile: Profile) -> Recipe {
		Recipe { profile, ..self.clone() }
	}

	/// A standard that the teacher gave with the compiler's name follows ours, and the oldest is tried last.
	pub(super) fn under_each_standard(&self, toolchain: &Toolchain) -> Vec<Recipe> {
		let teachers = toolchain.compiler.words.iter().filter(|word| word.to_string_lossy().starts_with("-std="));
		let oldest = (toolchain.language == Language::Cpp).then(|| OLDEST_STANDARD.into());
		let all = standards(toolchain.language).iter().map(OsString::from).chain(teachers.cloned()).chain(oldest);
		match self.standard {
			Some(_) => vec![self.clone()],
			None => all.map(|standard| Recipe { standard: Some(standard), ..self.clone() }).collect(),
		}
	}

	/// All that a precompiled header must share with the source that uses it.
	pub(super) fn options(&self, language: Language) -> Vec<OsString> {
		let is_first_standard = self.standard.as_ref().map_or(true, |standard| standard == standards(language)[0]);
		let (options, define) = match (language, self.profile) {
			(Language::Python, _) => ("", ""),
			(Language::Rust, _) => ("-O -Awarnings --error-format=short", "--cfg="),
			(_, Profile::Marks) if is_first_standard => ("-pipe -O2 -Wall -Wextra -Wshadow -Wno-narrowing", "-D"),
			// Silence also lets a few doubtful things through, so this is the most lenient.
			(_, Profile::Marks) => ("-pipe -O2 -w", "-D"),
			(_, Profile::Sanitized) => {
				("-pipe -w -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS", "-D")
			}
			(_, Profile::Trapping) => ("-pipe -w -fsanitize=undefined -fsanitize-undefined-trap-on-error", "-D"),
			(_, Profile::Draft) => ("-pipe -w", "-D"),
		};
		let is_defined = self.venue == Venue::Online && !define.is_empty();
		let online = is_defined.then(|| format!("{define}{ONLINE_JUDGE}").into());
		self.standard.iter().cloned().chain(options.split_whitespace().map(OsString::from)).chain(online).collect()
	}

	pub(super) fn files(&self, toolchain: &Toolchain) -> Vec<OsString> {
		let words: Vec<String> = match toolchain.language {
			Language::Python => vec!["-c".into(), PYTHON_CHECK.into()],
			language => vec![language.main_file(), "-o".into(), product(language)],
		};
		words.into_iter().map(OsString::from).chain(toolchain.link_words(self.allowance)).collect()
	}
}
