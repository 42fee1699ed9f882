//! Words each finding twice: as a hint for the pupil, and as a habit for the teacher's list.

use super::failure::quoted;
use super::paragraphs;
use crate::base::messages::chosen;
use crate::base::text;
use crate::diagnosis::{Cause, Ended, Form, Hint, Slip, Undefined, Warned};
use crate::model::source::Source;
use crate::problems::Mend;

/// Whether a pupil is shown the change that mends the program, or only its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edits {
	Hidden,
	Revealed,
}

struct Wording {
	habit: String,
	advice: String,
}

/// The habit in English and Chinese, and then the advice in both.
macro_rules! wording {
	($habit:literal $chinese_habit:literal $advice:literal $chinese_advice:literal) => {
		Wording {
			habit: chosen(format!($habit), format!($chinese_habit)),
			advice: chosen(format!($advice), format!($chinese_advice)),
		}
	};
}

messages! {
	hint(text) "Hint: {text}" "提示：{text}"
	caution(text)
		"Caution: {text} That has cost no marks here, but only by luck."
		"注意：{text}这次没有因此失分，但只是侥幸。"
	on_line(line, text) "line {line}: {text}" "第 {line} 行：{text}"
	right_within(bounds) " The program is right within {bounds}." "在{bounds}内，程序是对的。"
	only_cases(count)
		" There are only {count}, so it may still not be right for other inputs." "测试点只有 {count} 个，对其他输入不一定也对。"
	changed() "With the change:" "修改后："
}

/// Each comes after the lines that it speaks of, unless those are among the `shown`, or an earlier hint's.
pub fn hints(source: &Source, hints: &[Hint], shown: &[usize], edits: Edits) -> String {
	paragraphs(hints.iter().enumerate().map(|(at, one)| {
		let mut lines = Vec::from_iter(declaration(&one.cause).into_iter().chain(one.line));
		lines.dedup();
		lines.retain(|&line| !shown.contains(&line) && hints[..at].iter().all(|earlier| earlier.line != Some(line)));
		let quotation = lines.iter().filter_map(|&line| quoted(source, line));
		paragraphs([
			code_block(quotation),
			sentence(one),
			revealed(&one.cause).filter(|_| edits == Edits::Revealed).unwrap_or_default(),
		])
	}))
}

/// `None` for what cost no marks.
pub fn habit(hint: &Hint) -> Option<String> {
	(!matches!(hint.cause, Cause::Lucky(_))).then(|| wording(&hint.cause).habit)
}

fn code_block(lines: impl Iterator<Item = String>) -> String {
	lines.map(|line| format!("    {}", text::shortened(&line))).collect::<Vec<_>>().join("\n")
}

fn sentence(Hint { line, cause }: &Hint) -> String {
	let advice = wording(cause).advice;
	let text = line.map_or(advice.clone(), |line| on_line(line, &advice));
	match cause {
		Cause::Lucky(_) => caution(text),
		Cause::Undefined { right_within: Some(bounds), .. } => hint(text + &right_within(bounds)),
		Cause::Edit { few_cases: Some(count), .. } => hint(text + &only_cases(count)),
		_ => hint(text),
	}
}

fn declaration(cause: &Cause) -> Option<usize> {
	match cause {
		Cause::Undefined { what, .. } | Cause::Lucky(what) => match what {
			Undefined::Index { array, .. } | Undefined::OutsideArray(array) => {
				array.as_ref().map(|array| array.declared_on)
			}
			_ => None,
		},
		_ => None,
	}
}

fn revealed(cause: &Cause) -> Option<String> {
	match cause {
		Cause::Edit { mended, .. } => {
			let lines = mended.iter().map(|(number, line)| {
				format!("{number:>4} | {}", line.trim().replace('\t', " ").replace("__builtin_", ""))
			});
			Some(paragraphs([changed(), code_block(lines)]))
		}
		_ => None,
	}
}

/// A pupil's text, as code: inside backticks, Markdown leaves it alone.
fn code(text: &str) -> String {
	format!("`{}`", text::shortened(text).replace('`', "'"))
}

fn wording(cause: &Cause) -> Wording {
	match cause {
		Cause::Slip(slip) => of_slip(slip),
		Cause::Warned(warned) => of_warning(warned),
		Cause::Ended(ended) => of_ending(ended),
		Cause::Form(form) => of_form(*form),
		Cause::Undefined { what, .. } | Cause::Lucky(what) => of_undefined(what),
		Cause::Edit { mend, .. } => of_edit(*mend),
		Cause::Imitates(mistake) => {
			let (habit, advice) = (mistake.habit, mistake.advice);
			wording!("probably {habit}" "很可能{habit}"
				"It behaves like a program that {habit}. {advice}" "从结果看，程序像是{habit}。{advice}")
		}
	}
}

fn of_slip(slip: &Slip) -> Wording {
	let name = match slip {
		Slip::FullWidth(name) | Slip::WindowsOnly(name) | Slip::UnknownHeader(name) | Slip::UnpairedBracket(name) => {
			code(name)
		}
		Slip::Clash(name) | Slip::Undeclared(name) | Slip::NeedsHeader { name, .. } => code(name),
		_ => String::new(),
	};
	match slip {
		Slip::NotUtf8 => wording!("saved Python in an encoding that it cannot read" "的 Python 文件编码不对"
			"Python cannot read the file's encoding. Save it as UTF-8." "Python 无法识别这个文件的编码。请把文件另存为 UTF-8。"),
		Slip::FullWidth(_) => wording!("typed full-width punctuation" "在代码里用了全角标点"
			"{name} is full-width punctuation. Switch to English input and type it again."
			"{name} 是全角标点。请切换到英文输入法，改成半角。"),
		Slip::InvisibleSpace => wording!("pasted invisible characters into the source" "的代码里混入了不可见字符"
			"There is a no-break or zero-width space, as in text copied from a web page. Retype the spaces."
			"这里有不可见的特殊空格，多半是从网页复制来的。请删掉空格，重新输入。"),
		Slip::WindowsOnly(_) => wording!("used a Windows-only header or function" "用了 Windows 专有的头文件或函数"
			"{name} exists only on Windows, and online judges do not have it. Remove it, or use the standard way."
			"{name} 只在 Windows 上才有，评测机上没有。请删掉它，或改用标准的写法。"),
		Slip::UnknownHeader(_) => wording!("included a header that does not exist" "包含了不存在的头文件"
			"The compiler has no header {name}. Check its spelling; a program must be one file."
			"编译器找不到头文件 {name}。请检查拼写；提交的程序只能有一个文件。"),
		Slip::Gets => wording!("used gets" "用了 gets"
			"`gets` was removed in C++14. Read with `cin`, `scanf` or `fgets`." "C++14 已经删除了 `gets`。请改用 `cin`、`scanf` 或 `fgets`。"),
		Slip::VoidMain => wording!("wrote void main" "写了 void main"
			"`void main` is not C++. Write `int main`, and end it with `return 0;`." "C++ 不允许 `void main`。请写成 `int main`，并以 `return 0;` 结束。"),
		Slip::NoMain => wording!("had no main function" "没有 main 函数"
			"There is no function called `main`. Check its spelling." "程序里没有名为 `main` 的函数。请检查拼写。"),
		Slip::CppSavedAsC => wording!("saved C++ as a .c file" "把 C++ 程序存成了 .c 文件"
			"This is C++, but the file's name ends in `.c`, so it was compiled as C. Save it as `.cpp`."
			"这是 C++ 程序，但文件名以 `.c` 结尾，被当成 C 语言编译了。请另存为 `.cpp`。"),
		Slip::MissingSemicolon => {
			wording!("left out a semicolon" "漏了分号" "A semicolon (`;`) is missing." "这里漏了分号 `;`。")
		}
		Slip::UnpairedBracket(_) => wording!("left a bracket unpaired" "的括号不配对"
			"The brackets do not pair up: some {name} has no partner." "括号不配对：有一个 {name} 找不到另一半。"),
		Slip::Clash(_) => wording!("gave a global a name that the library uses" "的全局名字与标准库重名"
			"The global name {name} clashes with one in the library. Rename it." "全局名字 {name} 与标准库里的名字冲突。请换一个名字。"),
		Slip::Undeclared(_) => wording!("used a name that is not declared" "用了没有声明的名字"
			"{name} is not declared at this point. Check its spelling, where it is declared, and any `#include` or `std::` that it needs."
			"{name} 在这里还没有声明。请检查拼写、声明的位置，以及是否漏了 `#include` 或 `std::`。"),
		Slip::NeedsHeader { header, .. } => {
			let header = code(&format!("#include {header}"));
			wording!("left out an #include" "漏了 #include" "{name} needs {header}." "使用 {name} 需要 {header}。")
		}
		Slip::WrongArrows => wording!("turned the arrows of cin or cout round" "把 cin 或 cout 的箭头写反了"
			"The arrows point the wrong way: it is `cin >>` and `cout <<`." "箭头写反了：应当是 `cin >>` 和 `cout <<`。"),
		Slip::Other => wording!("had some other compile error" "有其他编译错误"
			"The first error is here, or just before. Mend it first, since any others may follow from it."
			"第一个错误就在这一行或它前面一点。请先改这一处，后面的报错可能都是它引起的。"),
	}
}

fn of_warning(warned: &Warned) -> Wording {
	let name = match warned {
		Warned::NoReturn(name) | Warned::Uninitialised(name) | Warned::Shadows(name) => code(name),
		_ => String::new(),
	};
	match warned {
		Warned::NoReturn(_) => wording!("left out a function's return" "的函数漏了 return"
			"The compiler warns that {name} can reach its end without a `return`. If it has no value to give, make it `void`."
			"编译器警告：{name} 可能执行到结尾也没有 `return`。如果不需要返回值，请把它声明为 `void`。"),
		Warned::AssignsInCondition => wording!("wrote = for ==" "把 == 写成了 ="
			"The compiler warns of an assignment in a condition: `=` assigns, and `==` compares."
			"编译器警告：条件里出现了赋值。`=` 是赋值，`==` 才是比较。"),
		Warned::NoEffect => wording!("wrote a statement that does nothing" "写了不起作用的语句"
			"The compiler warns that a statement here has no effect, as when `==` is written for `=`."
			"编译器警告：这里有一条语句不起任何作用，例如把 `=` 写成了 `==`。"),
		Warned::ChainedComparison => wording!("chained two comparisons" "把两个比较连着写"
			"The compiler warns that `a <= b <= c` does not mean what it does in mathematics. Join two comparisons with `&&`."
			"编译器警告：`a <= b <= c` 的含义与数学里不同。两个比较要用 `&&` 连接。"),
		Warned::StraySemicolon => wording!("put a stray semicolon after an if or a loop" "在 if 或循环后面多写了分号"
			"The compiler warns of a stray `;`, which ends the `if` or the loop at once."
			"编译器警告：这里多了一个 `;`，`if` 或循环到这里就结束了。"),
		Warned::MisleadingIndent => wording!("left out a pair of braces" "漏了大括号"
			"The compiler warns that only the first statement belongs to this `if` or loop, whatever the indentation."
			"编译器警告：不管怎样缩进，属于这个 `if` 或循环的只有第一条语句。"),
		Warned::Uninitialised(_) => wording!("used an uninitialised variable" "用了没有初始化的变量"
			"The compiler warns that {name} is uninitialised when it is used. A local variable does not start at 0."
			"编译器警告：{name} 没有初始化就被使用了。局部变量的初值不是 0。"),
		Warned::Shadows(_) => {
			wording!("hid a variable behind another of the same name" "重复声明变量，遮住了外面的同名变量"
			"The compiler warns that this {name} is a new variable, which shadows the outer one of that name."
			"编译器警告：这里的 {name} 是一个新变量，遮住了外面的同名变量。")
		}
		Warned::Format => {
			wording!("gave scanf or printf the wrong format or argument" "的 scanf 或 printf 格式与参数不符"
			"The compiler warns that a `scanf` or `printf` format does not match its argument. Check each type, and each `&`."
			"编译器警告：`scanf` 或 `printf` 的格式与参数不匹配。请检查类型，以及有没有漏掉 `&`。")
		}
		Warned::WindowsFormat => wording!("used %I64d" "用了 %I64d"
			"The format `%I64d` works only on Windows. Write `%lld`." "格式 `%I64d` 只能在 Windows 上使用。请改成 `%lld`。"),
	}
}

fn of_ending(ended: &Ended) -> Wording {
	match ended {
		Ended::OpensFiles => wording!("used freopen or files for input and output" "用 freopen 或文件进行输入输出"
			"The program opens a file, with `freopen` or the like. Read standard input and write standard output instead."
			"程序用 `freopen` 之类的方式打开了文件。请改为从标准输入读入，向标准输出输出。"),
		Ended::IgnoresFiles { input, output } => {
			let [input, output] = [input, output].map(|name| code(name));
			wording!("did not use the problem's files" "没有按要求读写文件"
				"The program must read the file {input} and write the file {output}, by just those names."
				"程序必须从文件 {input} 读入，向文件 {output} 输出，文件名要完全一致。")
		}
		Ended::Exception(text) => {
			let (kind, text) = (text::shortened(text.split(':').next().unwrap_or_default()), code(text));
			wording!("stopped with {kind}" "的程序因 {kind} 中止" "The program stops here with {text}." "程序在这里出错中止：{text}。")
		}
		Ended::TooDeep => of_undefined(&Undefined::TooDeep),
		Ended::WithStatus(status) => wording!("ended with a non-zero exit status" "的程序退出码不是 0"
			"The output is right, but the exit status is {status}, which a judge takes for a crash. `int main` must `return 0`."
			"输出是对的，但退出码是 {status}，评测机会当作运行错误。`int main` 必须 `return 0`。"),
		Ended::WaitingForInput => wording!("asked for more input after the answer" "在输出答案后还等待输入"
			"The output is right, but then this `input()` finds nothing left to read. No one is there to press a key."
			"输出是对的，但之后这个 `input()` 已经读不到内容了。评测时没有人按键。"),
		Ended::Never => wording!("did not stop after the answer" "的程序输出答案后没有结束"
			"The output is right, but the program then does not end." "输出是对的，但程序之后一直没有结束。"),
		Ended::EarlyWithStatus(status) => wording!("ended with a non-zero exit status" "的程序退出码不是 0"
			"On a legal input the program gives up, with exit status {status}." "遇到合法的输入时，程序提前退出了，退出码是 {status}。"),
		Ended::Silently => wording!("printed nothing" "的程序没有任何输出"
			"The program ends with no output at all, on every case. See whether it ever reaches the line that prints."
			"程序在所有测试点上都没有任何输出。请检查输出语句有没有被执行到。"),
		Ended::TooSlowly => wording!("ran out of time on the largest cases" "在最大的测试点上超时"
			"The program is right on every case that it finishes, but runs out of time on the largest. Look for work that it could skip."
			"按时做完的测试点都是对的，但最大的测试点超时了。请想一想哪些计算可以省掉。"),
	}
}

fn of_form(form: Form) -> Wording {
	match form {
		Form::LetterCase => wording!("got the letter case wrong" "的大小写不对"
			"Only the letter case differs. Capitals and small letters must match the statement exactly."
			"只有大小写不对。输出的大小写必须与题目完全一致。"),
		Form::Spacing => wording!("got the spacing wrong" "的空格或换行不对"
			"Only the spacing differs. Put spaces and line breaks just where the sample has them."
			"只有空格或换行不对。空格和换行的位置必须与样例一致。"),
		Form::Punctuation => wording!("got the punctuation of the output wrong" "输出的标点符号不对"
			"The letters and digits are right, but the punctuation between them differs. Follow the sample's format exactly."
			"文字和数字都对，但它们之间的符号不对。输出格式必须与样例完全一致。"),
		Form::NumberFormat => wording!("printed numbers in the wrong format" "输出数字的格式不对"
			"The values are right, but not their format: compare the leading zeros and the decimal places."
			"数值都对，但格式不对：请比较前导零和小数位数。"),
		Form::TextBefore => {
			wording!("printed a prompt or debug lines before the answer" "在答案前输出了提示语或调试信息"
			"The right answer is there, but after extra output, such as a prompt or debug lines. Print the answer and nothing else."
			"正确答案已经输出了，但前面还有多余的内容，例如提示语或调试信息。只输出答案，不要输出别的。")
		}
		Form::TextAfter => wording!("printed more after the answer" "在答案后还有多余的输出"
			"The right answer is there, but extra output follows it. Print the answer and nothing else."
			"正确答案已经输出了，但后面还有多余的内容。只输出答案，不要输出别的。"),
		Form::TextAround => wording!("printed words around the answer" "在答案前后输出了多余的文字"
			"The right answer is there, but among extra words, such as prompts or debug lines. Print the answer and nothing else."
			"正确答案已经输出了，但夹杂着多余的文字，例如提示语或调试信息。只输出答案，不要输出别的。"),
		Form::Wording => wording!("got the words of the output wrong" "输出的文字与题目不一致"
			"The numbers are right, but the words with them differ. Compare the output with the sample, letter by letter."
			"数字都对，但其余的文字不对。请逐字对照样例输出。"),
	}
}

fn of_undefined(what: &Undefined) -> Wording {
	match what {
		Undefined::Index { index, length, array } => {
			let name = array.as_ref().map_or(chosen("the array", "这个数组").into(), |array| code(&array.name));
			let declared = array.as_ref().map(|array| array.declared_on);
			let declared = declared
				.map(|line| chosen(format!(" (declared on line {line})"), format!("（在第 {line} 行声明）")))
				.unwrap_or_default();
			let last = length.saturating_sub(1);
			wording!("went outside an array" "的数组下标越界"
				"This uses index {index}, but {name} has {length} places there, 0 to {last}{declared}."
				"这里用到了下标 {index}，但 {name}{declared}的这一维只有 {length} 个位置，下标是 0 到 {last}。")
		}
		Undefined::OutsideArray(_) => wording!("went outside an array" "的数组下标越界"
			"This reads or writes outside an array, a vector or a string." "这里的读写超出了数组、vector 或字符串的范围。"),
		Undefined::BadPointer => wording!("used a bad address" "访问了非法地址"
			"This reads or writes at an address that is not the program's." "这里访问了不属于程序的内存地址。"),
		Undefined::NoReturn => wording!("left out a function's return" "的函数漏了 return"
			"This function reaches its end without a `return`. If it has no value to give, make it `void`."
			"这个函数执行到结尾也没有 `return`。如果不需要返回值，请把它声明为 `void`。"),
		Undefined::Uninitialised(name) => of_warning(&Warned::Uninitialised(name.clone())),
		Undefined::Overflow => wording!("overflowed an integer" "的整数溢出"
			"A number here overflows its integer type." "这里的计算结果超出了整数类型的范围。"),
		Undefined::DivisionByZero => wording!("divided by zero" "除以了零" "This divides by zero." "这里除以了零。"),
		Undefined::TooDeep => wording!("overflowed the stack" "递归太深，栈溢出"
			"Recursion goes so deep that it overflows the stack. Check that it always comes to a stop, and never returns to where it has been."
			"递归太深，栈溢出了。请检查递归是否总能终止，会不会绕回已经到过的地方。"),
		Undefined::Other(said) => {
			let said = code(said);
			wording!("relied on undefined behaviour" "的程序有未定义行为" "This is undefined behaviour: {said}." "这里有未定义行为：{said}。")
		}
		Undefined::Trapped => wording!("relied on undefined behaviour" "的程序有未定义行为"
			"A checking build stops at undefined behaviour, such as an index outside its array or a missing `return`."
			"带检查的编译方式发现了未定义行为，例如数组下标越界，或者函数漏了 `return`。"),
	}
}

fn of_edit(mend: Mend) -> Wording {
	let what = match mend {
		Mend::Operator => chosen("an operator", "运算符"),
		Mend::Number => chosen("a number", "数字"),
		Mend::Name => chosen("a variable", "变量"),
		Mend::Text => chosen("a string or a format", "字符串或格式"),
		Mend::Declaration => chosen("a declaration", "声明"),
		Mend::Order => chosen("the place of a statement", "语句位置"),
		Mend::Removal => {
			return wording!("had one statement too many" "多写了一条语句"
				"One small change here makes the program pass every case." "在这里做一处小改动，程序就能通过全部测试点。")
		}
		Mend::Insertion => {
			return wording!("left out one statement" "漏了一条语句"
				"One more statement, here or next to it, makes the program pass every case."
				"在这一行或它的前后补上一条语句，程序就能通过全部测试点。")
		}
	};
	wording!("made one slip in {what}" "写错了一处{what}"
		"One small change here makes the program pass every case." "在这里做一处小改动，程序就能通过全部测试点。")
}
