//! The one table of the compiler's errors and warnings that we can explain.
//!
//! A row has the cause, the edits that fix it, words of the compiler's message, a check of the source, a program that
//! gives the message, and the wording. The first row that fits a message explains it.

use super::{compile_errors, warnings, Hint};
use crate::build::{BuildError, Diagnostic, Severity};
use crate::edits::variables::{self, Variable};
use crate::model::cause::Cause;
use crate::model::outline::Outline;
use crate::model::source::{Language, Source};

/// Each check reads the source, so a program with thousands of warnings must not get them all checked.
const MOST_WARNINGS: usize = 50;

struct Pattern {
	severity: Severity,
	cause: &'static Cause,
	/// The message has one of these.
	says: &'static [&'static str],
	check: fn(&Message) -> Option<Match>,
	/// The faulty line ends in an empty comment.
	#[cfg_attr(not(test), allow(dead_code))]
	reproducer: (Language, &'static str),
}

/// One of the compiler's messages, with the source that it is about.
pub struct Message<'a> {
	pub outline: &'a Outline<'a>,
	pub variables: &'a [Variable<'a>],
	pub diagnostic: &'a Diagnostic,
	/// The header that is missing, or else what the message has in its first quotes.
	pub name: &'a str,
}

pub struct Match {
	pub line: Option<usize>,
	pub words: Vec<String>,
	pub is_sure: bool,
}

pub struct Suspect {
	pub hint: Hint,
	/// If not, it is worth saying only when an edit on its line fixes the program.
	pub is_sure: bool,
}

macro_rules! patterns {
	($($severity:ident $name:ident $edits:tt $says:tt $check:path, $language:ident $reproducer:literal
		$habit:literal $chinese_habit:literal $advice:literal $chinese_advice:literal)*) => {
		causes! { $($name $edits $habit $chinese_habit $advice $chinese_advice)* }
		const PATTERNS: &[Pattern] = &[$(Pattern {
			severity: Severity::$severity,
			cause: &$name,
			says: &$says,
			check: $check,
			reproducer: (Language::$language, $reproducer),
		}),*];
	};
}

patterns! {
	Error NOT_UTF8 [] ["encoding declaration", "UnicodeDecodeError"] on_no_line,
		Python "# coding: ascii\n# 题"
		"saved Python in an encoding that it cannot read" "的 Python 文件编码不对"
		"Python cannot read the file's encoding. Save it as UTF-8."
		"Python 无法识别这个文件的编码。请把文件另存为 UTF-8。"
	Error INVISIBLE_SPACE [] [""] compile_errors::invisible_space,
		C "int\u{a0}n; //"
		"pasted invisible characters into the source" "的代码里混入了不可见字符"
		"There is a no-break or zero-width space, as in text copied from a web page. Retype the spaces."
		"这里有不可见的特殊空格，多半是从网页复制来的。请删掉空格，重新输入。"
	Error FULL_WIDTH [] [""] compile_errors::full_width,
		C "int n； //"
		"typed full-width punctuation" "在代码里用了全角标点"
		"`{0}` is full-width punctuation. Switch to English input and type it again."
		"`{0}` 是全角标点。请切换到英文输入法，改成半角。"
	Error WINDOWS_ONLY [] ["No such file", "not declared", "undefined reference", "undeclared", "name a type"] compile_errors::windows_only,
		Cpp "#include <conio.h> //"
		"used a Windows-only header or function" "用了 Windows 专有的头文件或函数"
		"`{0}` exists only on Windows, and online judges do not have it. Remove it, or use the standard way."
		"`{0}` 只在 Windows 上才有，评测机上没有。请删掉它，或改用标准的写法。"
	Error CPP_SAVED_AS_C [] [""] compile_errors::cpp_saved_as_c,
		C "#include <iostream> //"
		"saved C++ as a .c file" "把 C++ 程序存成了 .c 文件"
		"This is C++, but the file's name ends in `.c`, so it was compiled as C. Save it as `.cpp`."
		"这是 C++ 程序，但文件名以 `.c` 结尾，被当成 C 语言编译了。请另存为 `.cpp`。"
	Error UNKNOWN_HEADER [] ["No such file or directory"] as_said,
		C "#include <studio.h> //"
		"included a header that does not exist" "包含了不存在的头文件"
		"The compiler has no header `{0}`. Check its spelling; a program must be one file."
		"编译器找不到头文件 `{0}`。请检查拼写；提交的程序只能有一个文件。"
	Error VOID_MAIN [] ["main' must return"] as_said,
		Cpp "void main() {} //"
		"wrote void main" "写了 void main"
		"`void main` is not C++. Write `int main`, and end it with `return 0;`."
		"C++ 不允许 `void main`。请写成 `int main`，并以 `return 0;` 结束。"
	Error GETS [] ["'gets' was not declared", "to `gets'"] as_said,
		Cpp "int main() { char s[9];\ngets(s); //\n}"
		"used gets" "用了 gets"
		"`gets` was removed in C++14. Read with `cin`, `scanf` or `fgets`."
		"C++14 已经删除了 `gets`。请改用 `cin`、`scanf` 或 `fgets`。"
	Error NO_MAIN [] ["to `main'", "to `WinMain"] compile_errors::uncalled_function,
		C "int mian() { return 0; } //"
		"had no main function" "没有 main 函数"
		"There is no function called `main`. Check its spelling."
		"程序里没有名为 `main` 的函数。请检查拼写。"
	Error CLASH [] ["ambiguous", "redeclared", "conflict", "redefinition"] compile_errors::clash,
		Cpp "#include <math.h>\nint y1; //"
		"gave a global a name that the library uses" "的全局名字与标准库重名"
		"The global name `{0}` clashes with one in the library. Rename it."
		"全局名字 `{0}` 与标准库里的名字冲突。请换一个名字。"
	Error NEEDS_HEADER [] ["not declared", "undefined reference", "undeclared", "name a type", "not a member of 'std'", "unknown type name"] compile_errors::needs_header,
		Cpp "int main() { printf(\"\"); } //"
		"left out an #include" "漏了 #include"
		"`{0}` needs `#include {1}`." "使用 `{0}` 需要 `#include {1}`。"
	Error UNPAIRED_BRACKET [] [""] compile_errors::unpaired_bracket,
		C "int main() { return (1; } //"
		"left a bracket unpaired" "的括号不配对"
		"The brackets do not pair up: some `{0}` has no partner." "括号不配对：有一个 `{0}` 找不到另一半。"
	Error UNDECLARED [] ["not declared", "undefined reference", "undeclared", "name a type", "not a member of 'std'", "unknown type name"] compile_errors::undeclared,
		C "int main() { return n; } //"
		"used a name that is not declared" "用了没有声明的名字"
		"`{0}` is not declared at this point. Check its spelling, where it is declared, and any `#include` or `std::` that it needs."
		"`{0}` 在这里还没有声明。请检查拼写、声明的位置，以及是否漏了 `#include` 或 `std::`。"
	Error WRONG_ARROWS [] ["no match for 'operator>>'", "no match for 'operator<<'"] compile_errors::wrong_arrows,
		Cpp "#include <iostream>\nint main() { std::cout >> 1; } //"
		"turned the arrows of cin or cout round" "把 cin 或 cout 的箭头写反了"
		"The arrows point the wrong way: it is `cin >>` and `cout <<`."
		"箭头写反了：应当是 `cin >>` 和 `cout <<`。"
	Error MISSING_SEMICOLON [] ["expected "] compile_errors::missing_semicolon,
		C "int main() { int a = 1 //\n\nreturn a; }"
		"left out a semicolon" "漏了分号"
		"A semicolon (`;`) is missing." "这里漏了分号 `;`。"
	Error OTHER_ERROR [] [""] on_its_line,
		Python "if 1 #\n  pass"
		"had some other compile error" "有其他编译错误"
		"The first error is here, or just before. Fix it first, since any others may follow from it."
		"第一个错误就在这一行或它前面一点。请先改这一处，后面的报错可能都是它引起的。"

	Warning CHAINED_COMPARISON [Operator] ["comparisons like 'X<=Y<=Z'"] as_said,
		C "int n;\nint main() { return 1 <= n <= 5; } //"
		"chained two comparisons" "把两个比较连着写"
		"The compiler warns that `a <= b <= c` does not mean what it does in mathematics. Join two comparisons with `&&`."
		"编译器警告：`a <= b <= c` 的含义与数学里不同。两个比较要用 `&&` 连接。"
	Warning STRAY_SEMICOLON [Order, Removal] ["empty body in an 'if'", "empty body in an 'else'", "clause does not guard"] warnings::stray_semicolon,
		C "int n;\nint main() { if (n); //\nreturn 0; }"
		"put a stray semicolon after an if or a loop" "在 if 或循环后面多写了分号"
		"The compiler warns of a stray `;`, which ends the `if` or the loop at once."
		"编译器警告：这里多了一个 `;`，`if` 或循环到这里就结束了。"
	Warning MISLEADING_INDENT [Order, Removal] ["clause does not guard"] warnings::only_if_an_edit_agrees,
		C "int n;\nint main() {\n if (n) //\n  n++;\n  n *= 2;\n}"
		"left out a pair of braces" "漏了大括号"
		"The compiler warns that only the first statement belongs to this `if` or loop, whatever the indentation."
		"编译器警告：不管怎样缩进，属于这个 `if` 或循环的只有第一条语句。"
	Warning NO_EFFECT [Operator, Text] ["no effect", "value computed is not used"] warnings::no_effect,
		Cpp "int a, b;\nint main() { a = 1, b; } //"
		"wrote a statement that does nothing" "写了不起作用的语句"
		"The compiler warns that something here has no effect, as when `==` is written for `=`, or `,` for `>>`."
		"编译器警告：这里有一部分代码不起任何作用，例如把 `=` 写成了 `==`，或把 `>>` 写成了 `,`。"
	Warning ASSIGNS_IN_CONDITION [Operator] ["assignment used as truth value"] warnings::outside_loop_heading,
		C "int n;\nint main() { if (n = 1) return 1; } //"
		"wrote = for ==" "把 == 写成了 ="
		"The compiler warns of an assignment in a condition: `=` assigns, and `==` compares."
		"编译器警告：条件里出现了赋值。`=` 是赋值，`==` 才是比较。"
	Warning WINDOWS_FORMAT [Text] ["format"] warnings::windows_format,
		C "#include <stdio.h>\nint main() { printf(\"%I64d\", 1LL); } //"
		"used %I64d" "用了 %I64d"
		"The format `%I64d` works only on Windows. Write `%lld`."
		"格式 `%I64d` 只能在 Windows 上使用。请改成 `%lld`。"
	Warning FORMAT [Text, Declaration] ["expects a matching", "expects argument of type", "too many arguments for format"] warnings::harmful_format,
		C "#include <stdio.h>\nint main() { printf(\"%d\", 1.5); } //"
		"gave scanf or printf the wrong format or argument" "的 scanf 或 printf 格式与参数不符"
		"The compiler warns that a `scanf` or `printf` format does not match its argument. Check each type, and each `&`."
		"编译器警告：`scanf` 或 `printf` 的格式与参数不匹配。请检查类型，以及有没有漏掉 `&`。"
	Warning LACKS_RETURN [Declaration] ["no return statement", "reaches end of non-void"] warnings::no_return,
		Cpp "int f() { //\n}\nint main() { f(); }"
		"left out a function's return" "的函数漏了 return"
		"The compiler warns that `{0}` can reach its end without a `return`. If it has no value to give, make it `void`."
		"编译器警告：`{0}` 可能执行到结尾也没有 `return`。如果不需要返回值，请把它声明为 `void`。"
	Warning UNINITIALISED [Declaration] ["used uninitialized"] warnings::uninitialised,
		C "int main() { int sum; //\nsum += 2;\nreturn sum; }"
		"used an uninitialised variable" "用了没有初始化的变量"
		"The compiler warns that `{0}` is uninitialised when it is used. A local variable does not start at 0."
		"编译器警告：`{0}` 没有初始化就被使用了。局部变量的初值不是 0。"
	Warning SHADOWS [Declaration] ["shadows a global", "shadows a previous local"] warnings::starves_global,
		C "int n;\nint get() { return n; }\nint main() { int n = 1; //\nreturn get() + n; }"
		"hid a variable behind another of the same name" "重复声明变量，遮住了外面的同名变量"
		"The compiler warns that this `{0}` is a new variable, which shadows the outer one of that name."
		"编译器警告：这里的 `{0}` 是一个新变量，遮住了外面的同名变量。"
}

pub fn found(line: impl Into<Option<usize>>, name: &str) -> Match {
	Match { line: line.into(), words: vec![name.into()], is_sure: true }
}

/// The linker gives no line, so there the first use of the name stands for it.
pub fn as_said(message: &Message) -> Option<Match> {
	let first_use = || message.outline.tokens.iter().find(|token| token.text == message.name).map(|token| token.line);
	Some(found(message.diagnostic.line.or_else(first_use), message.name))
}

fn on_its_line(message: &Message) -> Option<Match> {
	Some(found(message.diagnostic.line?, ""))
}

fn on_no_line(_: &Message) -> Option<Match> {
	Some(found(None, ""))
}

fn explain(outline: &Outline, variables: &[Variable], diagnostic: &Diagnostic) -> Option<Suspect> {
	let header = diagnostic.text.strip_suffix(": No such file or directory").and_then(|said| said.rsplit(": ").next());
	let name = header.or_else(|| diagnostic.text.split(['\'', '`']).nth(1)).unwrap_or_default();
	let message = Message { outline, variables, diagnostic, name };
	let fits = |pattern: &&Pattern| {
		pattern.severity == diagnostic.severity && pattern.says.iter().any(|words| diagnostic.text.contains(words))
	};
	PATTERNS.iter().filter(fits).find_map(|pattern| {
		let Match { line, words, is_sure } = (pattern.check)(&message)?;
		Some(Suspect { hint: Hint::at(line, pattern.cause).with(words), is_sure })
	})
}

/// Only the first error is explained, since the others may follow from it.
pub fn of_build_error(source: &Source, build_error: &BuildError) -> Vec<Hint> {
	let outline = Outline::of(source);
	match build_error {
		BuildError::Errors(errors) => {
			suspects(&outline, &errors[..1]).pop().map(|suspect| suspect.hint).into_iter().collect()
		}
		_ => Vec::new(),
	}
}

pub fn suspects(outline: &Outline, diagnostics: &[Diagnostic]) -> Vec<Suspect> {
	let variables = if diagnostics.is_empty() { Vec::new() } else { variables::declared(outline) };
	let located =
		diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error || diagnostic.line.is_some());
	located.take(MOST_WARNINGS).filter_map(|diagnostic| explain(outline, &variables, diagnostic)).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
	use super::*;

	#[test]
	fn each_reproducer_gives_its_cause_at_its_line() {
		for Pattern { cause, reproducer: (language, text), .. } in PATTERNS {
			let source = Source::new(*language, format!("{text}\n"));
			let found = suspects(&Outline::of(&source), &crate::build::diagnostics_of(&source));
			let line = text.lines().position(|line| line.ends_with(" //") || line.ends_with(" #")).map(|at| at + 1);
			let first = found.first().map(|suspect| (suspect.hint.cause.name, suspect.hint.line));
			assert_eq!(first, Some((cause.name, line)));
		}
	}
}
