//! The words for verdicts, cases and classes.

use crate::model::score::Score;

messages! {
	accepted() "accepted" "通过"
	wrong_answer() "wrong answer" "答案错误"
	time_limit() "time limit exceeded" "运行超时"
	memory_limit() "memory limit exceeded" "内存超限"
	output_limit() "output limit exceeded" "输出超限"
	runtime_error() "runtime error" "运行错误"
	compile_error() "compile error" "编译错误"
	manual() "marked by the teacher" "老师手工给分"
	unmarked() "handed in, but could not be marked" "已提交，但无法批改"
	misnamed() "wrong name or folder" "文件名或位置不对"
	missing() "nothing handed in" "未提交"
	skipped() "skipped" "已跳过"

	exit_status(status) "exit status {status}" "退出码为 {status}"
	bad_access() "segmentation fault: a bad memory access" "段错误：非法访问内存"
	stack_overflow() "stack overflow" "栈溢出"
	aborted() "aborted: a failed assertion or an uncaught exception" "异常终止：断言失败或异常未捕获"
	arithmetic_fault() "arithmetic exception: a division by zero" "算术异常：除以零"
	illegal_instruction() "illegal instruction" "非法指令"
	killed() "killed" "被强制结束"
	other_signal(number) "ended by signal {number}" "被信号 {number} 终止"
	other_exception(code) "crashed with exception {code}" "因异常 {code} 崩溃"
	too_many_processes(most) "started too many processes (over {most})" "创建的进程太多（超过 {most} 个）"
	interfered() "stopped the process that was watching it" "干扰了监视它的进程"
	source_too_long(mebibytes) "the source is longer than {mebibytes} MiB" "源文件超过 {mebibytes} MiB"
	compiler_out_of_memory(mebibytes)
		"the compiler needed more than {mebibytes} MiB of memory" "编译所需内存超过 {mebibytes} MiB"
	compiler_wrote_too_much(mebibytes) "the compiler wrote more than {mebibytes} MiB" "编译生成的文件超过 {mebibytes} MiB"
	compiler_overran(seconds) "the compiler ran for more than {seconds} s" "编译时间超过 {seconds} 秒"

	mark(code, meaning, passed, cases, score)
		"{code} ({meaning}): {passed} of {cases} cases passed, score {score}"
		"{code}（{meaning}）：{cases} 个测试点通过 {passed} 个，得分 {score}"
	mark_of_one(code, meaning, passed, score)
		"{code} ({meaning}): {passed} of 1 case passed, score {score}" "{code}（{meaning}）：1 个测试点通过 {passed} 个，得分 {score}"
	short_mark(code, score) "{code}, score {score}" "{code}，{score} 分"
	corrected(first, latest) "{first}, corrected to {latest}" "首次 {first} 分，订正后 {latest} 分"
	fallen(first, latest) "{first} at first, and {latest} now" "首次 {first} 分，现在 {latest} 分"
	unmarked_failure() "It fails on this further input, which changes no mark:" "程序在下面这组额外的输入上出错（不影响得分）："
	manual_mark(code, meaning, score) "{code} ({meaning}): score {score}" "{code}（{meaning}）：得分 {score}"
	result(code, reason) "Result: {code}, {reason}" "结果：{code}，{reason}"
	most_used(seconds, mebibytes) "At most {seconds} s and {mebibytes} MiB" "最多用时 {seconds} 秒，内存 {mebibytes} MiB"
	first_failure(case, code) "First failure: {case} ({code})" "第一个未通过的测试点：{case}（{code}）"
	does_not_compile() "The program does not compile (CE):" "程序无法编译（CE）："
	smallest_failure() "The smallest failure found:" "找到的最小出错例子："
	input() "Input:" "输入："
	drawn(legend) "As a board ({legend}):" "图示（{legend}）："
	right_paths(count)
		"The right paths ({count}), step by step:"
		"正确的路径共 {count} 条，数字是第几步："
	expected_output() "Expected:" "正确输出："
	one_right_output() "One right answer:" "一种正确的输出："
	actual_output() "Actual:" "实际输出："
	checker_said() "The checker said:" "特判程序的说明："
	no_output_file(name) "The program wrote no {name}." "程序没有生成 {name}。"
	error_output() "The end of its error output:" "错误输出的最后几行："
	line_differs(line) "Line {line} differs:" "第 {line} 行不同："
	expected_line(text) "expected: {text}" "正确输出：{text}"
	actual_line(text) "actual:   {text}" "实际输出：{text}"
	source_and_cases() "The source, and each case" "源代码和各测试点"
	each_case() "Each case" "各测试点"
	end_of_output() "(end of output)" "（输出已结束）"

	smallest_found(tried)
		"The smallest failing input found, of {tried} tried:" "共尝试 {tried} 个输入，其中最小的出错输入是："
	nothing_found(tried) "No failing input found; {tried} tried." "共尝试 {tried} 个输入，没有发现错误。"
	saved(path) "Saved the input to {path}" "输入已保存到 {path}"

	pupil() "pupil" "学生"
	number() "number" "学号"
	total() "total" "总分"
	one_pupil() "1 pupil" "1 名学生"
	many_pupils(count) "{count} pupils" "{count} 名学生"
	an_exception() "an exception" "异常"
	sentence(words) "{words}." "{words}。"
	comma() ", " "、"
	about(subject, what) "{subject}: {what}" "{subject}：{what}"
}

pub fn pupils(count: usize) -> String {
	if count == 1 {
		one_pupil()
	} else {
		many_pupils(count)
	}
}

/// A later version that scores less has corrected nothing.
pub fn first_and_latest(first: Score, latest: Score) -> String {
	if latest < first {
		fallen(first, latest)
	} else {
		corrected(first, latest)
	}
}
