//! Looks for the compiler that came with the teacher's editor, and for a real Python.

use super::ask;
use crate::base::{files, system, text, Result};
use crate::model::source::Language;
use std::env;
use std::path::{Path, PathBuf};

/// The first that knows `-std=gnu++14`, and the one in Dev-C++ 5.11.
const OLDEST_GCC: [u32; 2] = [4, 9];
/// Parts of the names of installed folders, in lower case and without punctuation.
const BRING_GCC: [&str; 9] =
	["devc", "embarcadero", "redpanda", "小熊猫", "codeblocks", "mingw", "msys", "tdmgcc", "w64devkit"];
/// Python 2 and the Store's stub both fail at this. The bytes go around the code page.
const REAL_PYTHON: &str =
	"import sys; sys.stdout.buffer.write(getattr(sys, '_base_executable', sys.executable).encode())";

messages! {
	no_gcc(name, oldest, language, places, variable)
		"cannot find {name} {oldest} or newer, which {language} programs need.\nLooked for Dev-C++, Red Panda C++, Code::Blocks, MinGW and MSYS2 {places}.\nInstall one of those with its compiler, or set the environment variable {variable} to the full path of {name}.exe."
		"找不到 {oldest} 或更新版本的 {name}，评测 {language} 程序需要它。\n已在这些位置查找 Dev-C++、小熊猫 C++、Code::Blocks、MinGW 和 MSYS2：{places}。\n请安装其中之一（要带编译器的版本），或把环境变量 {variable} 设为 {name}.exe 的完整路径。"
	no_python(places)
		"cannot find Python 3, which Python programs need.\nLooked for py and python {places}.\nInstall it from python.org."
		"找不到 Python 3，评测 Python 程序需要它。\n已在这些位置查找 py 和 python：{places}。\n请到 python.org 下载安装。"
	looked_in(roots)
		"on PATH, and two levels deep in {roots}" "PATH，以及 {roots} 下的两层文件夹"
}

pub fn usual_compiler(variable: &str, name: &str, language: Language) -> Result<PathBuf> {
	let file = format!("{name}.exe");
	// MSYS2's own `usr` has a compiler for programs that run only inside MSYS2.
	let homes = installed(&BRING_GCC).flat_map(with_subfolders).flat_map(with_subfolders);
	let folders = search_path().chain(homes.filter(|home| !home.ends_with("usr")).map(|home| home.join("bin")));
	folders.map(|folder| folder.join(&file)).find(|program| is_recent(program, language)).ok_or_else(|| {
		no_gcc(name, format!("{}.{}", OLDEST_GCC[0], OLDEST_GCC[1]), language.name(), places(), variable)
	})
}

/// Free Pascal, for one, puts an ancient `gcc` on the path.
fn is_recent(program: &Path, language: Language) -> bool {
	let version = program.is_file().then(|| ask(program, &["-dumpversion"], language).ok()).flatten();
	version.map_or(false, |lines| {
		lines[0].to_string_lossy().split(['.', '-']).map_while(|number| number.parse::<u32>().ok()).ge(OLDEST_GCC)
	})
}

pub fn python() -> Result<PathBuf> {
	let folders = search_path().chain(installed(&["python", "conda"]));
	let programs = folders.flat_map(|folder| ["python.exe", "python3.exe", "py.exe"].map(|name| folder.join(name)));
	// The Store's Python is a kind of link that `is_file` cannot follow.
	let mut programs = programs.filter(|program| program.symlink_metadata().is_ok());
	let answer = programs.find_map(|program| ask(program, &["-I", "-c", REAL_PYTHON], Language::Python).ok());
	answer.map(|mut lines| lines.remove(0)).ok_or_else(|| no_python(places()))
}

fn search_path() -> impl Iterator<Item = PathBuf> {
	let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
	folders.into_iter().filter(|folder| folder.is_absolute())
}

/// Where one user installs programs, and the drives, which have `Program Files` and the like one level down.
fn roots() -> Vec<PathBuf> {
	let own = env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Programs"));
	own.into_iter().chain(system::fixed_drives()).collect()
}

fn places() -> String {
	looked_in(roots().iter().map(|root| text::printable(&root.to_string_lossy())).collect::<Vec<_>>().join(", "))
}

fn installed(words: &'static [&str]) -> impl Iterator<Item = PathBuf> {
	let is_called = move |folder: &PathBuf| {
		let name = text::file_name(folder).to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
		words.iter().any(|word| name.contains(word))
	};
	roots().into_iter().flat_map(with_subfolders).flat_map(|parent| subfolders(&parent)).filter(is_called)
}

fn with_subfolders(folder: PathBuf) -> Vec<PathBuf> {
	let inner = subfolders(&folder);
	[folder].into_iter().chain(inner).collect()
}

/// The highest number comes first: `MinGW64` before `MinGW32`, `Python312` before `Python38`. What was deleted is left out.
fn subfolders(folder: &Path) -> Vec<PathBuf> {
	let mut paths = files::list(folder).unwrap_or_default();
	paths.retain(|path| !text::file_name(path).starts_with('$') && path.is_dir());
	paths.sort_by_cached_key(|path| std::cmp::Reverse(text::natural_key(&text::file_name(path))));
	paths
}
