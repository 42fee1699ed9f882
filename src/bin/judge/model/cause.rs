//! The causes of failure that any problem can have, and how each is worded.
//!
//! `{0}`, `{1}` and so on stand for the words of a hint. The compiler's causes are in `diagnosis/compiler.rs`, and those
//! of the six problems in `problems/builtin/mistakes.rs`.

use crate::base::messages::Phrase;

/// The kinds of small change that can fix a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum EditKind {
	Operator,
	Number,
	/// Another variable, or two changing places.
	Name,
	/// What is printed or read, or its format.
	Text,
	/// A type, a size, a first value, or where a variable is declared.
	Declaration,
	/// A statement moved, or braces put round two.
	Order,
	Removal,
	Insertion,
}

#[derive(PartialEq, Eq, Debug)]
pub struct Cause {
	/// Results are stored and grouped by this.
	pub name: &'static str,
	/// For the teacher. It follows "3 pupils".
	pub habit: Phrase,
	/// For the pupil.
	pub advice: Phrase,
	/// The edits that address it.
	pub fixed_by: &'static [EditKind],
}

/// Takes the place of a cause's advice, or follows it.
#[derive(PartialEq, Eq, Debug)]
pub struct Sentence {
	pub name: &'static str,
	pub text: Phrase,
}

impl EditKind {
	pub fn cause(self) -> &'static Cause {
		match self {
			EditKind::Operator => &WRONG_OPERATOR,
			EditKind::Number => &WRONG_NUMBER,
			EditKind::Name => &WRONG_NAME,
			EditKind::Text => &WRONG_TEXT,
			EditKind::Declaration => &WRONG_DECLARATION,
			EditKind::Order => &WRONG_ORDER,
			EditKind::Removal => &EXTRA_STATEMENT,
			EditKind::Insertion => &MISSING_STATEMENT,
		}
	}
}

/// Makes a constant of each row, and `CAUSES` of them all.
macro_rules! causes {
	($($name:ident [$($edit:ident),*] $habit:literal $chinese_habit:literal $advice:literal $chinese_advice:literal)*) => {
		$(pub const $name: $crate::model::cause::Cause = $crate::model::cause::Cause {
			name: stringify!($name),
			habit: $crate::base::messages::Phrase($habit, $chinese_habit),
			advice: $crate::base::messages::Phrase($advice, $chinese_advice),
			fixed_by: &[$($crate::model::cause::EditKind::$edit),*],
		};)*
		pub const CAUSES: &[&$crate::model::cause::Cause] = &[$(&$name),*];
	};
}

macro_rules! sentences {
	($($name:ident $english:literal $chinese:literal)*) => {
		$(pub const $name: Sentence = Sentence { name: stringify!($name), text: Phrase($english, $chinese) };)*
		pub const SENTENCES: &[&Sentence] = &[$(&$name),*];
	};
}

causes! {
	OPENS_FILES [] "used freopen or files for input and output" "用 freopen 或文件进行输入输出"
		"The program opens a file, with `freopen` or the like. Read standard input and write standard output instead."
		"程序用 `freopen` 之类的方式打开了文件。请改为从标准输入读入，向标准输出输出。"
	IGNORES_FILES [] "did not use the problem's files" "没有按要求读写文件"
		"The program must read the file `{0}` and write the file `{1}`, by just those names."
		"程序必须从文件 `{0}` 读入，向文件 `{1}` 输出，文件名要完全一致。"
	WRONG_FILE_NAME [] "used a wrong file name" "写错了文件名"
		"This opens `{0}`, but the file must be called `{1}`, with no folder before it."
		"这里打开的是 `{0}`，但文件名必须是 `{1}`，前面不能带路径。"
	WRONG_FILE_MODE [] "opened a file in the wrong mode" "把文件的读写方式写反了"
		"This opens `{0}` in the wrong mode. The input file is for reading (`r`), and the output file is for writing (`w`)."
		"这里打开 `{0}` 的方式不对。输入文件要用读（`r`）的方式打开，输出文件要用写（`w`）的方式打开。"
	COMMENTED_OPEN [] "left the line that opens a file in a comment" "把打开文件的语句注释掉了"
		"This line is in a comment, so the program never opens `{0}`."
		"这一行被注释掉了，所以程序没有打开 `{0}`。"
	EXCEPTION [Operator, Number, Name, Text, Declaration, Order, Removal, Insertion] "stopped with {1}" "的程序因 {1} 中止"
		"The program stops here with `{0}`." "程序在这里出错中止：`{0}`。"
	WITH_STATUS [] "ended with a non-zero exit status" "的程序退出码不是 0"
		"The output is right, but the exit status is {0}, which a judge takes for a crash. `int main` must `return 0`."
		"输出是对的，但退出码是 {0}，评测机会当作运行错误。`int main` 必须 `return 0`。"
	WAITING_FOR_INPUT [] "asked for more input after the answer" "在输出答案后还等待输入"
		"The output is right, but then this `input()` finds nothing left to read. No one is there to press a key."
		"输出是对的，但之后这个 `input()` 已经读不到内容了。评测时没有人按键。"
	NEVER_ENDS [] "did not stop after the answer" "的程序输出答案后没有结束"
		"The output is right, but the program then does not end." "输出是对的，但程序之后一直没有结束。"
	SILENT [] "printed nothing" "的程序没有任何输出"
		"The program ends with no output at all, on every case. See whether it ever reaches the line that prints."
		"程序在所有测试点上都没有任何输出。请检查输出语句有没有被执行到。"
	TOO_SLOW [] "ran out of time on the largest cases" "在最大的测试点上超时"
		"The program is right on every case that it finishes, but runs out of time on the largest. Look for work that it could skip."
		"按时做完的测试点都是对的，但最大的测试点超时了。请想一想哪些计算可以省掉。"
	ENDLESS_LOOP [Operator, Number, Name, Order, Removal, Insertion] "wrote a loop that does not stop" "的循环停不下来"
		"The program does not stop in time, and a number here keeps growing until it overflows. Check the condition of the loop around it."
		"程序没能按时结束，这里的数不断增长，直到溢出。请检查所在循环的结束条件。"

	JUNK [] "printed bytes that are not text" "输出了不是文字的字节"
		"The output has bytes that are not text. Look for a character that was never set, a printed `EOF`, or a string with no end."
		"输出里有不是文字的字节。请检查是否输出了没有赋值的字符、`EOF`，或者字符串缺少结束符。"
	LETTER_CASE [] "got the letter case wrong" "的大小写不对"
		"The letter case differs. Capitals and small letters must match the statement exactly."
		"大小写不对。输出的大小写必须与题目完全一致。"
	SPACING [] "got the spacing wrong" "的空格或换行不对"
		"The spacing differs. Put spaces and line breaks just where the sample has them."
		"空格或换行不对。空格和换行的位置必须与样例一致。"
	PUNCTUATION [] "got the punctuation of the output wrong" "输出的标点符号不对"
		"The letters and digits are right, but the punctuation between them differs. Follow the sample's format exactly."
		"文字和数字都对，但它们之间的符号不对。输出格式必须与样例完全一致。"
	NUMBER_FORMAT [] "printed numbers in the wrong format" "输出数字的格式不对"
		"A number has the right value in the wrong format: compare leading zeros, decimal places and the sign of a zero."
		"有的数值对了，但格式不对：请比较前导零、小数位数和零的正负号。"
	TEXT_BEFORE [] "printed a prompt or debug lines before the answer" "在答案前输出了提示语或调试信息"
		"The right answer is there, but after extra output, such as a prompt or debug lines. Print the answer and nothing else."
		"正确答案已经输出了，但前面还有多余的内容，例如提示语或调试信息。只输出答案，不要输出别的。"
	TEXT_AFTER [] "printed more after the answer" "在答案后还有多余的输出"
		"The right answer is there, but extra output follows it. Print the answer and nothing else."
		"正确答案已经输出了，但后面还有多余的内容。只输出答案，不要输出别的。"
	TEXT_AROUND [] "printed words around the answer" "在答案前后输出了多余的文字"
		"The right answer is there, but among extra words, such as prompts or debug lines. Print the answer and nothing else."
		"正确答案已经输出了，但夹杂着多余的文字，例如提示语或调试信息。只输出答案，不要输出别的。"
	OCCASIONAL_TEXT [] "printed too much on some cases" "在部分测试点上有多余的输出"
		"On some cases the program prints the right answer and something more. Look for a line that prints when it should not."
		"在部分测试点上，程序除了正确答案还输出了别的内容。请检查哪条输出语句在不该执行时执行了。"
	MISSING_WORD [] "left out words that the output needs" "漏了题目要求输出的文字"
		"The right answer has the word `{0}`, but no string in the program has it. Compare with the statement, letter by letter."
		"正确答案里有 `{0}`，但程序的字符串里都没有它。请逐字对照题目。"
	WORDING [] "got the words of the output wrong" "输出的文字与题目不一致"
		"The numbers are right, but the words with them differ. Compare the output with the sample, letter by letter."
		"数字都对，但其余的文字不对。请逐字对照样例输出。"

	OUTSIDE_ARRAY [Operator, Number, Declaration, Order, Insertion] "went outside an array" "的数组下标越界"
		"This reads or writes outside an array, a vector or a string."
		"这里的读写超出了数组、vector 或字符串的范围。"
	BAD_POINTER [Operator, Number, Text, Declaration, Order, Insertion] "used a bad address" "访问了非法地址"
		"This reads or writes at an address that is not the program's." "这里访问了不属于程序的内存地址。"
	NO_RETURN [Declaration] "left out a function's return" "的函数漏了 return"
		"This function reaches its end without a `return`. If it has no value to give, make it `void`."
		"这个函数执行到结尾也没有 `return`。如果不需要返回值，请把它声明为 `void`。"
	OVERFLOW [Declaration] "overflowed an integer" "的整数溢出"
		"A number here overflows its integer type." "这里的计算结果超出了整数类型的范围。"
	DIVISION_BY_ZERO [Operator, Number, Name, Order] "divided by zero" "除以了零"
		"This divides by zero." "这里除以了零。"
	TOO_DEEP [Operator, Number, Name, Order, Insertion] "overflowed the stack" "递归太深，栈溢出"
		"Recursion goes so deep that it overflows the stack. Check that it always comes to a stop, and never returns to where it has been."
		"递归太深，栈溢出了。请检查递归是否总能终止，会不会绕回已经到过的地方。"
	UNDEFINED [Operator, Number, Declaration, Order, Insertion] "relied on undefined behaviour" "的程序有未定义行为"
		"This is undefined behaviour: `{0}`." "这里有未定义行为：`{0}`。"

	WRONG_OPERATOR [] "made one slip in an operator" "写错了一处运算符" "" ""
	WRONG_NUMBER [] "made one slip in a number" "写错了一处数字" "" ""
	WRONG_NAME [] "made one slip in a variable" "写错了一处变量" "" ""
	WRONG_TEXT [] "made one slip in a string or a format" "写错了一处字符串或格式" "" ""
	WRONG_DECLARATION [] "made one slip in a declaration" "写错了一处声明" "" ""
	WRONG_ORDER [] "made one slip in the place of a statement" "写错了一处语句位置" "" ""
	EXTRA_STATEMENT [] "had one statement too many" "多写了一条语句" "" ""
	MISSING_STATEMENT [] "left out one statement" "漏了一条语句" "" ""
	EMPTY_FILE [] "handed in a file with no program in it" "交的文件里没有程序"
		"The file has no program in it. Perhaps it was not saved before it was handed in."
		"这个文件里没有程序。可能是提交之前没有保存。"
	OLD_STANDARD [] "wrote what only C++98 accepts" "的写法只有 C++98 才能编译"
		"Only the old C++98 compiles this program. A newer standard, as at CSP, refuses it: `{0}`."
		"只有旧的 C++98 标准才能编译这个程序。较新的标准（如 CSP 所用的）会报错：`{0}`。"
	UNEXPLAINED [] "had an unexplained failure" "出错的原因未查明" "" ""
}

sentences! {
	NEVER_OPENED "The program never opens the file `{0}`, which it must use." "程序没有打开文件 `{0}`，而题目要求使用这个文件。"
	GIVES_UP "On a legal input the program gives up, with exit status {0}." "遇到合法的输入时，程序提前退出了，退出码是 {0}。"
	STRAY_TEXT
		"This prints `{0}`, which is in no right answer. Print the answer and nothing else: no prompt and no debug lines."
		"这里输出了 `{0}`，正确答案里没有这些内容。只输出答案，不要输出提示语或调试信息。"
	MISSPELT "This prints `{0}`, where the right answer has `{1}`." "这里输出了 `{0}`，而正确答案里是 `{1}`。"
	INDEX "This uses index {0}, but the array has {1} places there, 0 to {2}." "这里用到了下标 {0}，但这个数组的这一维只有 {1} 个位置，下标是 0 到 {2}。"
	INDEX_OF_NAMED
		"This uses index {0}, but `{3}` has {1} places there, 0 to {2} (declared on line {4})."
		"这里用到了下标 {0}，但 `{3}`（在第 {4} 行声明）的这一维只有 {1} 个位置，下标是 0 到 {2}。"
	PAST_THE_END
		"This goes past the end of `{0}`, which line {2} declares as `{1}`. A string also needs a place for its closing 0."
		"这里超出了 `{0}` 的末尾，它在第 {2} 行声明为 `{1}`。如果存的是字符串，还要给结尾的 0 留一个位置。"
	TRAPPED
		"A checking build stops at undefined behaviour, such as an index outside its array or a missing `return`."
		"带检查的编译方式发现了未定义行为，例如数组下标越界，或者函数漏了 `return`。"
	ONE_CHANGE "One small change here makes the program pass every case." "在这里做一处小改动，程序就能通过全部测试点。"
	SEVERAL_PLACES
		"Small changes in {0} places, on this line or next to it, make the program pass every case."
		"在这一行或它的前后做 {0} 处小改动，程序就能通过全部测试点。"
	FAILS_MADE_CASE "The program is wrong on the input above, which the problem allows." "程序在上面这组合法的输入上出错。"
	ONE_MORE_STATEMENT
		"One more statement, here or next to it, makes the program pass every case."
		"在这一行或它的前后补上一条语句，程序就能通过全部测试点。"
	ONE_CHANGE_FOR_VALUES
		"The values are wrong too. One small change, here or next to it, makes them right on every case."
		"输出的数值也不对。在这一行或它的前后做一处小改动，所有测试点的数值就都对了。"
	ONE_OF_TWO_CHANGES
		"Two small changes, one here and one on line {0}, make the values right on every case."
		"在这一行和第 {0} 行各做一处小改动，所有测试点的数值就都对了。"

	RIGHT_WITHIN " The program is right within {bounds}." "在{bounds}内，程序是对的。"
	FEW_CASES " There are only {cases} cases, so it may still not be right for other inputs." "测试点只有 {cases} 个，对其他输入不一定也对。"
	NOT_ONLY_FAULT " Apart from the format, some answers are still wrong." "除了格式之外，还有一些答案不对。"

	SAME_OUTPUT "The program prints the same whatever the input." "不论输入是什么，程序的输出都一样。"
	TOO_MANY "Every wrong answer is too large by {0}." "每个错误的答案都比正确答案大 {0}。"
	TOO_FEW "Every wrong answer is too small by {0}." "每个错误的答案都比正确答案小 {0}。"
	ONLY_ONE_ANSWER "The program fails only where the answer is `{0}`." "程序只在答案是 `{0}` 的测试点上出错。"
	ONLY_LARGEST "The program fails only the largest inputs." "程序只在最大的那些输入上出错。"
	ONLY_SMALLEST "The program fails only the smallest inputs." "程序只在最小的那些输入上出错。"
	STOPS_SHORT "Every wrong output is right as far as it goes, but ends too soon." "错误的输出中，已经输出的部分都是对的，只是没有输出完。"
}
