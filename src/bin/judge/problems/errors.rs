//! What can be wrong with the choice of problems, or with a teacher's folder.

messages! {
	problem() "problem" "题目"
	no_cases(path)
		"no cases in {path}; put pairs such as 1.in and 1.out there, or move that folder away"
		"{path} 中没有测试点；请放入 1.in、1.out 这样成对的文件，或把这个文件夹移走"
	no_case_folder(path)
		"no cases: {path} is missing; with several problems each needs a folder, or choose one with --problem"
		"没有测试点：缺少 {path}。有多道题时每道题各需一个文件夹，也可以用 --problem 只选一道题"
	no_answer(path)
		"{path} has no answer (.out or .ans) beside it; add one, or a right program called std.cpp, or move the input away"
		"{path} 缺少对应的答案文件（.out 或 .ans）；请补上答案，或放入名为 std.cpp 的标程，或把这个输入文件移走"
	leftover(path) "{path} has no answer, and is not used" "{path} 没有对应的答案，没有使用"
	no_input(path) "{path} has no input (.in) beside it, and is not used" "{path} 缺少对应的输入文件（.in），没有使用"
	inner_pairs(path)
		"the pairs in {path} count too; if they should not, move them to a folder called extra"
		"{path} 里的测试点也会计分；如果不需要，请把它们移到名为 extra 的文件夹里"
	empty_answer(path)
		"the answer file {path} is empty, and so are all the others; fill them in, or remove them and add std.cpp"
		"答案文件 {path} 是空的，其余答案也都是空的；请填入答案，或删去它们并放入标程 std.cpp"
	blank_answer(case, path) "the answer to case {case} in {path} is empty" "{path} 中测试点 {case} 的答案是空的"
	not_read(path, fault) "a line of {path} is not used ({fault})" "{path} 中有一行没有采用（{fault}）"
	not_applied(path, what)
		"{path} has {what}; this is not applied, so the score may differ from that judge's"
		"{path} 中设有{what}，这里不会采用，所以得分可能与原评测系统不同"
	subtasks() "subtasks" "子任务"
	weights() "weights for cases" "测试点分值"
	limits_of_cases() "limits for single cases" "单个测试点的限制"
	interactor() "an interactor" "交互程序"
	tolerance() "a tolerance (set it in the table of problems)" "误差范围（请填入题目表）"
	one_name(one, other)
		"{one} and {other} are two problems of one name; rename or remove one of them"
		"{one} 和 {other} 是两道同名的题目，请给其中一个改名，或者把它移走"
	unusable_name(name) "'{name}' cannot be the name of a problem" "“{name}”不能用作题目的名字"
	left_out(reason) "a folder of cases is left out: {reason}" "有一个测试点文件夹没有采用：{reason}"
	stray_pairs(path) "the pairs that lie in {path} itself are not used" "直接放在 {path} 里的测试点没有使用"
	perhaps_several(path, prefixes)
		"all the pairs in {path} count as one problem's; if {prefixes} are different problems, name them with --problem"
		"{path} 里的测试点都算作同一道题的；如果 {prefixes} 是不同的题目，请用 --problem 指明"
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
