//! What can be wrong with the choice of problems, or with a teacher's folder.

messages! {
	problem() "problem" "题目"
	no_cases(path) "no cases (.in files) in {path}" "{path} 中没有测试点（.in 文件）"
	no_case_folder(path)
		"no cases: {path} is missing; with several problems each needs a folder, or choose one with --problem"
		"没有测试点：缺少 {path}。有多道题时每道题各需一个文件夹，也可以用 --problem 只选一道题"
	no_answer(path) "{path} has no answer (.out or .ans) beside it" "{path} 缺少对应的答案文件（.out 或 .ans）"
	no_input(path) "{path} has no input (.in) beside it" "{path} 缺少对应的输入文件（.in）"
	empty_answer(path) "the answer file {path} is empty; if nothing is the right output, put one blank line in it" "答案文件 {path} 是空的；如果正确输出确实为空，请在文件里留一个空行"
	blank_answer(case, path) "the answer to case {case} in {path} is empty" "{path} 中测试点 {case} 的答案是空的"
	one_name(one, other)
		"{one} and {other} are two problems of one name; rename or remove one of them"
		"{one} 和 {other} 是两道同名的题目，请给其中一个改名，或者把它移走"
	unusable_name(name) "'{name}' cannot be the name of a problem" "“{name}”不能用作题目的名字"
	left_out(reason) "a folder of cases is left out: {reason}" "有一个测试点文件夹没有采用：{reason}"
	pairs_and_folders(path, inner)
		"{path} holds pairs, and so does {inner}; say with --problem which problem is meant, or move the stray pairs"
		"{path} 里有测试点，{inner} 里也有；请用 --problem 指明是哪道题，或者把多余的测试点移走"
	deeper_cases(path, problem)
		"the cases in {path} are not used; to mark {problem} on them, move them up beside the others"
		"没有使用 {path} 中的测试点；如果 {problem} 要用到它们，请移到上一层，与其他测试点放在一起"
	stray_checker(path, checker)
		"{path} is not used; a checker belongs in its problem's folder, as {checker}"
		"没有使用 {path}；特判程序应以 {checker} 为名放在对应题目的文件夹里"
	not_testlib(path, kind, checker)
		"{path} asks for a checker of the kind '{kind}'; save one of testlib's kind there as {checker}, and remove that line"
		"{path} 要求使用“{kind}”类型的特判；请把 testlib 类型的特判程序以 {checker} 为名保存在同一文件夹里，并删去那一行"
	other_checker(path, checker)
		"{path} looks like a checker, or asks for one; to use it, save the checker there as {checker}"
		"{path} 像是特判程序，或者要求使用特判；请把特判程序以 {checker} 为名保存在同一文件夹里"
}
