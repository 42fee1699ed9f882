//! The one table of all that `judge` says, in English and in Chinese.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

static CHINESE: AtomicBool = AtomicBool::new(false);

pub fn speak_chinese(chinese: bool) {
	CHINESE.store(chinese, Ordering::Relaxed);
}

fn chosen<T>(english: T, chinese: T) -> T {
	if CHINESE.load(Ordering::Relaxed) {
		chinese
	} else {
		english
	}
}

/// Makes a function of each row. A translation that forgets an argument does not compile.
macro_rules! messages {
	($($name:ident($($argument:ident),*) $english:literal $chinese:literal)*) => {
		$(pub fn $name($($argument: impl Display),*) -> String {
			chosen(format!($english $(, $argument = $argument)*), format!($chinese $(, $argument = $argument)*))
		})*
	};
}

/// Each row has what pupils did, for the teacher, and then advice for the pupil.
macro_rules! hints {
	($($name:ident $habit:literal $chinese_habit:literal $advice:literal $chinese_advice:literal)*) => {
		#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
		pub enum Hint {
			$($name),*
		}

		impl Hint {
			pub fn habit(self) -> &'static str {
				match self {
					$(Hint::$name => chosen($habit, $chinese_habit)),*
				}
			}

			pub fn advice(self) -> &'static str {
				match self {
					$(Hint::$name => chosen($advice, $chinese_advice)),*
				}
			}
		}
	};
}

hints! {
	StartNotMarked "did not mark the start" "没有标记起点"
		"The start is not marked as visited, so a path can come back through it. Mark it before the search begins."
		"起点没有标记，路径还能再次经过起点。请在开始搜索之前先标记起点。"
	StartAssumed "assumed that the start is (1, 1)" "把起点当成了 (1, 1)"
		"The start is assumed to be (1, 1). Mark (SX, SY) from the input, and search from there."
		"程序把起点当成了 (1, 1)。应当标记输入给出的 (SX, SY)，并从那里开始搜索。"
	FinishBeforeObstacle "tested for the finish before the obstacle" "先判断终点、后判断障碍"
		"The finish is tested before the obstacle, so a blocked finish still counts. Test for an obstacle first."
		"程序先判断终点、后判断障碍，终点上有障碍时也算作到达。请先判断障碍。"
	ColumnsBoundedByRows "bounded the columns by N" "用行数 N 判断列是否越界"
		"Columns are bounded by N, the number of rows. A row goes up to N, but a column goes up to M."
		"判断列是否越界时用了行数 N。行的上界是 N，列的上界应当是 M。"
	MarkNeverUndone "never undid the mark" "回溯时没有消除标记"
		"The mark is never undone, so later paths find cells taken. Unmark the cell when the recursive call returns."
		"回溯时没有消除标记，别的路径就不能再经过这些格子。递归返回后要消除标记。"
	OnlyRightAndDown "moved only right and down" "只向右、向下走"
		"The frog moves only right and down. It may also go up and left, as long as it repeats no cell."
		"程序只向右、向下走。只要不重复经过格子，蛙蛙也可以向上、向左走。"
	AxesSwapped "swapped the axes" "把两个坐标轴弄反了"
		"The axes are swapped. Every move raises y, which ends at n; x, which ends at m, may go either way."
		"两个坐标轴弄反了。每一步增大的是 y（终点为 n），x（终点为 m）可增可减。"
	SwapOrder "permuted by swapping, which is not dictionary order" "用交换法生成排列，不是字典序"
		"Swapping gives every permutation, but not in dictionary order. At each place, try the unused digits from the smallest up."
		"交换法能生成全部排列，但不是字典序。每个位置都应从小到大尝试还没有标记的数字。"
	ArrayTooShort "made an array too short for n = 9" "数组太小，n = 9 时越界"
		"Only n = 9 fails, and an array seems one too short: index 9 needs a length of 10."
		"只有 n = 9 出错，数组很可能开小了一位：要用下标 9，长度至少是 10。"
	ArrivesEarly "accepted arrival before T" "把提前到达也算作成功"
		"Arrival before T is accepted. The door is open only at second T exactly, and the dog cannot wait."
		"程序把提前到达也算作成功。门只在第 T 秒开启，小狗必须恰好那时到达，不能停留。"
	ShortestPathOnly "tried only the shortest path" "只考虑了最短路"
		"Only the shortest path is tried. A detour may take exactly T steps, so backtrack through the longer paths too."
		"程序只考虑了最短路。绕路也可能恰好走 T 步，要用回溯把更长的路径也试一遍。"
	FlagKept "kept the escaped flag from the last case" "没有在每组数据前重置成功标志"
		"The escaped flag is kept from the last case, so one YES makes later answers YES. Reset it for each case."
		"“已逃脱”标志沿用了上一组数据的值，出现一次 YES 之后就总是 YES。每组数据开始前都要重置。"
	NoBoundsCheck "had no bounds check" "没有判断越界"
		"There is no bounds check, so the dog walks off the board, where the last case's rows may survive. Test against N and M."
		"程序没有判断越界，小狗会走到迷宫外面，那里可能还留着上一组数据的格子。请用 N 和 M 判断边界。"
	NoParityPrune "timed out for want of parity pruning" "缺少奇偶性剪枝而超时"
		"It is too slow for want of pruning. If T and the distance from S to D differ in parity, answer NO without searching."
		"缺少剪枝，程序太慢。如果 T 与起点到门的距离奇偶性不同，不必搜索，直接输出 NO。"
	SearchesOnAfterSuccess "searched on after success" "找到出口后仍继续搜索"
		"It is too slow because the search goes on after success. Prune: once a way out is found, return from every call."
		"找到出口后仍在继续搜索，程序太慢。请剪枝：一旦成功，每一层递归都立即返回。"
	IgnoresTerminator "did not stop at 0 0 0" "读到 0 0 0 没有结束"
		"The program does not stop at 0 0 0. That line ends the input, and is not a case."
		"程序读到 0 0 0 没有结束。这一行表示输入结束，不是一组数据。"
	PrunesOnEitherSide "pruned when either side was blocked" "只要一侧被堵就剪枝"
		"The prune fires when either side is blocked, which loses real tours. It must need both: use && and not ||."
		"只要一侧被堵就剪枝，会剪掉正确的路径。必须前后两侧都被堵才能剪枝：用 &&，不要用 ||。"
	NeedsCheapPrune "timed out for want of a cheap prune" "缺少高效的剪枝而超时"
		"It is too slow for want of cheap pruning. Give up when the way ahead is blocked and both sides are free."
		"缺少高效的剪枝，程序太慢。前方被堵而左右两边都空着时，网格已不连通，应立即回溯。"
	Prompt "printed a prompt before the answer" "在答案前输出了提示语"
		"The answer is right, but a prompt or other text precedes it. Print the answer and nothing else."
		"答案是对的，但前面多了提示语之类的文字。只输出答案，不要输出别的内容。"
	LetterCase "got the letter case wrong" "大小写不对"
		"Only the letter case differs. Capitals and small letters must match the statement exactly."
		"只有大小写不对。输出的大小写必须与题目完全一致。"
	Spacing "got the spacing wrong" "空格或换行不对"
		"Only the spacing differs. Put spaces and line breaks just where the sample has them."
		"只有空格或换行不对。空格和换行的位置必须与样例一致。"
	UsesFiles "used freopen or files for input and output" "用 freopen 或文件进行输入输出"
		"The program opens a file, with freopen or the like. Read standard input and write standard output instead."
		"程序用 freopen 之类的方式读写了文件。请改为从标准输入读入，向标准输出输出。"
	StackOverflow "overflowed the stack" "递归太深，栈溢出"
		"Recursion overflowed the stack. Check that it has a way to stop, and that each cell is marked before the next call."
		"递归太深，栈溢出了。请检查递归有没有终止条件，以及进入下一层之前有没有做标记。"
	FullWidthPunctuation "typed full-width punctuation" "在代码里用了全角标点"
		"The source has full-width punctuation, such as ； or （. Switch to English input and type it again."
		"代码里有全角标点，例如“；”或“（”。请切换到英文输入法，改成半角。"
	InvisibleSpaces "pasted invisible characters into the source" "代码里混入了不可见字符"
		"The source has no-break or zero-width spaces, as text copied from a web page often does. Retype the spaces on the lines shown."
		"代码里有不可见的特殊空格，多半是从网页复制来的。请把报错各行的空格删掉，重新输入。"
	NotUtf8 "saved Python in an encoding that it cannot read" "Python 文件的编码不对"
		"Python cannot read the file's encoding. Save it as UTF-8."
		"Python 无法识别这个文件的编码。请把文件另存为 UTF-8。"
	GlobalNamedMap "named a global map" "把全局变量命名为 map"
		"A global named map clashes with the library's std::map. Rename it, to grid for example."
		"全局变量 map 与标准库的 std::map 重名。请换个名字，例如 grid。"
}

messages! {
	accepted() "accepted" "通过"
	wrong_answer() "wrong answer" "答案错误"
	time_limit() "time limit exceeded" "运行超时"
	memory_limit() "memory limit exceeded" "内存超限"
	output_limit() "output limit exceeded" "输出超限"
	runtime_error() "runtime error" "运行错误"
	compile_error() "compile error" "编译错误"
	missing() "nothing handed in" "未提交"
	skipped() "skipped" "已跳过"

	exit_status(status) "exit status {status}" "退出码为 {status}"
	segmentation_fault() "segmentation fault (SIGSEGV): a bad memory access" "段错误（SIGSEGV）：非法访问内存"
	aborted() "aborted (SIGABRT): a failed assertion or an uncaught exception" "异常终止（SIGABRT）：断言失败或异常未捕获"
	arithmetic_fault() "arithmetic exception (SIGFPE): a division by zero" "算术异常（SIGFPE）：除以零"
	illegal_instruction() "illegal instruction (SIGILL or SIGTRAP)" "非法指令（SIGILL 或 SIGTRAP）"
	bus_error() "bus error (SIGBUS): a bad memory access" "总线错误（SIGBUS）：非法访问内存"
	killed() "killed (SIGKILL)" "被强制结束（SIGKILL）"
	other_signal(number) "ended by signal {number}" "被信号 {number} 终止"
	too_many_processes() "started too many processes" "创建的进程太多"
	source_too_long() "the source is longer than 1 MiB" "源文件超过 1 MiB"
	compiler_out_of_memory() "the compiler needed more than 2 GiB of memory" "编译所需内存超过 2 GiB"
	compiler_overran() "the compiler ran too long or wrote too much" "编译时间太长或输出太多"

	mark(code, meaning, passed, cases, score)
		"{code} ({meaning}): {passed} of {cases} cases passed, score {score}"
		"{code}（{meaning}）：{cases} 个测试点通过 {passed} 个，得分 {score}"
	hint(advice) "Hint: {advice}" "提示：{advice}"
	does_not_compile() "The program does not compile (CE):" "程序无法编译（CE）："
	first_failure(case, code) "First failure: {case} ({code})" "第一个未通过的测试点：{case}（{code}）"
	input() "Input:" "输入："
	drawn() "As a board:" "图示："
	expected_output() "Expected:" "正确输出："
	actual_output() "Actual:" "实际输出："
	error_output() "The end of its error output:" "错误输出的最后几行："
	actual_verdict(code, reason) "Result: {code}, {reason}" "结果：{code}，{reason}"
	line_differs(line, expected, actual)
		"Line {line} differs:\n\n    expected: {expected}\n    actual:   {actual}"
		"第 {line} 行不同：\n\n    正确输出：{expected}\n    实际输出：{actual}"
	end_of_output() "(end of output)" "（输出已结束）"
	nothing() "(nothing)" "（空）"
	more_lines(count) "... ({count} more)" "……（还有 {count} 行）"
	maze_legend() "(S start, F finish, # blocked)" "（S 起点，F 终点，# 障碍）"
	knight_legend() "(K knight, F finish; x runs right, y runs up)" "（K 马，F 终点；x 向右，y 向上）"
	tempter_legend() "(S dog, D door, X wall)" "（S 小狗，D 门，X 墙壁）"
	read_the_sources(problem)
		"{problem} has no input, so printing the constant passes: read those sources yourself."
		"{problem} 没有输入，直接输出答案也能通过，请老师亲自阅读这道题的源代码。"

	smallest_found(tried)
		"The smallest failing input found, of {tried} tried:" "共尝试 {tried} 个输入，其中最小的出错输入是："
	nothing_found(tried) "No failing input found; {tried} tried." "共尝试 {tried} 个输入，没有发现错误。"
	saved(path) "Saved the input to {path}" "输入已保存到 {path}"

	pupil() "pupil" "学生"
	total() "total" "总分"
	total_score(score, most) "Total: {score} of {most}" "总分：{score}（满分 {most}）"
	progress(done, all) "marked {done} of {all}" "已批改 {done}/{all}"
	reteach() "What to reteach:" "建议重点讲评："
	one_pupil() "1 pupil" "1 名学生"
	pupils(count) "{count} pupils" "{count} 名学生"
	common_mistake(who, habit, problems) "{who} {habit} ({problems})" "{who}{habit}（{problems}）"
	notes() "Files to look at:" "需要留意的文件："
	unrecognised() "not marked: its name does not tell which problem it is for" "未批改：从文件名看不出是哪道题"
	no_pupil() "not marked: its name does not tell whose it is" "未批改：从文件名看不出是哪位学生的"
	not_a_source() "not marked: not a .cpp, .c, .py or .rs file" "未批改：不是 .cpp、.c、.py 或 .rs 文件"
	not_chosen(problem) "not marked: it is for {problem}, which was not asked for" "未批改：属于未选定的题目 {problem}"
	second_candidate(problem, winner)
		"not marked: a second candidate for {problem}; marked {winner} instead"
		"未批改：{problem} 有多份程序，批改的是 {winner}"
	assumed(problem) "its name does not tell the problem; marked as {problem}" "从文件名看不出题目，已按 {problem} 批改"
	hidden() "not marked: a hidden or system file" "未批改：隐藏文件或系统文件"
	link() "not marked: a link, which could lead to anyone's work" "未批改：这是链接，可能指向别人的文件"
	too_deep() "not marked: nested too deeply" "未批改：文件夹层数太多"
	own_output() "not marked: named by an option, so not homework" "未批改：这是选项指定的路径，不是作业"

	unconfined()
		"warning: programs run unconfined, with your own access to files and the network (bubblewrap is not in use)"
		"警告：没有使用 bubblewrap，程序将在无隔离的环境中运行，可以访问你的文件和网络"
	error(message) "error: {message}" "错误：{message}"
	not_found() "no such file or folder" "文件或文件夹不存在"
	not_permitted() "permission denied" "没有权限"
	already_exists() "a file of that name exists" "已有同名文件"
	not_a_folder() "not a folder" "不是文件夹"
	a_folder() "it is a folder" "这是一个文件夹"
	disk_full() "the disk is full" "磁盘已满"
	cannot_read(path, cause) "cannot read {path}: {cause}" "无法读取 {path}：{cause}"
	cannot_write(path, cause) "cannot write to {path}: {cause}" "无法写入 {path}：{cause}"
	cannot_start(path, cause) "cannot start {path}: {cause}" "无法启动 {path}：{cause}"
	would_overwrite_source(path) "{path} is a source file, and will not be overwritten" "{path} 是源文件，不能覆盖"
	no_compiler(program, language)
		"cannot find {program}, which {language} programs need; please install it"
		"找不到 {program}，评测 {language} 程序需要它，请先安装"
	broken_compiler(language, output)
		"this machine's {language} tools fail even on an empty program (if only in the sandbox, see --unconfined):\n{output}"
		"本机的 {language} 工具连空程序也处理不了（如果只在沙箱中出错，请参看 --unconfined）：\n{output}"
	is_a_folder(path) "{path} is a folder; for a whole class, use: judge class" "{path} 是文件夹；批改全班作业请用 judge class"
	is_a_file(path) "{path} is a file; for one program, use: judge check" "{path} 是文件；评测单个程序请用 judge check"
	unknown_language(path) "{path} is not a .cpp, .c, .py or .rs file" "{path} 不是 .cpp、.c、.py 或 .rs 文件"
	which_problem(path, known)
		"cannot tell which problem {path} is for; add --problem with one of: {known}"
		"看不出 {path} 是哪道题，请用 --problem 指定：{known}"
	no_homework(path) "found no programs to mark in {path}" "在 {path} 中没有找到可以批改的程序"
	no_cases(path)
		"no cases (.in files) in {path}; a folder for one problem must have the bin's name, such as maze"
		"{path} 中没有测试点（.in 文件）；按题目分的文件夹要用程序名命名，例如 maze"
	no_case_folder(path)
		"no cases: {path} is missing; with several problems each needs a folder, or choose one with --problem"
		"没有测试点：缺少 {path}。有多道题时每道题各需一个文件夹，也可以用 --problem 只选一道题"
	no_answer(path) "{path} has no answer (.out or .ans) beside it" "{path} 缺少对应的答案文件（.out 或 .ans）"
	no_input(path) "{path} has no input (.in) beside it" "{path} 缺少对应的输入文件（.in）"
	empty_answer(path) "the answer file {path} is empty" "答案文件 {path} 是空的"

	command() "command" "命令"
	option() "option" "选项"
	problem() "problem" "题目"
	unknown(kind, word, suggestion, known)
		"unknown {kind} '{word}'.{suggestion} The choices are: {known}" "没有“{word}”这个{kind}。{suggestion}可选的有：{known}"
	did_you_mean(word) " Did you mean {word}?" "是不是想输入 {word}？"
	no_command() "no command given" "没有指定命令"
	no_target(command) "judge {command} needs a path; see judge --help" "judge {command} 后面需要一个路径，请参看 judge --help"
	surplus_argument(word)
		"unexpected argument '{word}'; a name with spaces needs quotes, and each problem its own --problem"
		"多余的参数“{word}”；名字里有空格时请加引号，每道题前面都要写 --problem"
	one_problem_only(command) "judge {command} takes only one --problem" "judge {command} 只能指定一个 --problem"
	wrong_command(flag, commands) "{flag} goes only with: {commands}" "{flag} 只能用于：{commands}"
	no_value(flag) "{flag} needs a value" "{flag} 后面需要一个值"
	bad_value(flag, expected, found) "{flag}: expected {expected}, found '{found}'" "{flag} 应为{expected}，而不是“{found}”"
	a_time() "seconds from 0.01 to 600, such as 2 or 500ms" " 0.01 到 600 的秒数（如 2 或 500ms）"
	a_size() "MiB from 16 to 65536, such as 256 or 1G" " 16 到 65536 的 MiB 数（如 256 或 1G）"
	a_job_count() "a number from 1 to 256" " 1 到 256 的整数"
	a_whole_number() "a whole number" "非负整数"
	a_language() "en or zh" " en 或 zh"

	help() "\
Marks programs in C++, C, Python or Rust for six depth-first-search problems.

Usage:
  judge check FILE    mark one program; exit 0 if accepted, 1 if not
  judge class DIR     mark a whole class, and print a table
  judge hunt FILE     find the smallest input that a program fails; exit 1 if there is one
Exit status 2 means that the work could not be judged.

Options:
  --problem NAME      the problem, if the file's name does not tell; class takes several
  --time-limit S      seconds of CPU for a case (2; Python gets five times as long)
  --memory-limit MIB  memory for a case (256)
  --lang en|zh        the language of messages (from the locale)
  --unconfined        do without the bubblewrap sandbox
  --cases DIR         check, class: your own .in and .out or .ans pairs, flat or in DIR/<problem>/
  --csv FILE          class: also write the marks for a spreadsheet
  --feedback DIR      class: write DIR/<pupil>.md for each pupil
  --jobs N            class: programs to mark at once (one for each core)
  --seed N            hunt: the seed of the random inputs (1)
  --save FILE         hunt: write the failing input

Problems: frog_maze, maze, permutations, knight_paths, tempter_of_the_bone, grid_tours

Examples:
  judge check maze.cpp
  judge check main.py --problem bone --time-limit 1
  judge class homework --csv marks.csv --feedback feedback
  judge hunt 迷宫.cpp --save failing.in" "\
批改六道深度优先搜索题的程序，支持 C++、C、Python 和 Rust。

用法：
  judge check 文件      评测一个程序；通过时退出码为 0，否则为 1
  judge class 文件夹    批改全班作业，输出成绩表
  judge hunt 文件       寻找让程序出错的最小输入；找到时退出码为 1
退出码为 2 表示无法评测。

选项：
  --problem 题目        从文件名看不出题目时用它指定；class 可以指定多次
  --time-limit 秒       每个测试点的 CPU 时间（默认 2；Python 为五倍）
  --memory-limit MiB    每个测试点的内存（默认 256）
  --lang en|zh          显示语言（默认跟随系统）
  --unconfined          不使用 bubblewrap 沙箱
  --cases 文件夹        check、class：改用自己的 .in 和 .out 或 .ans 文件，可按题目分文件夹
  --csv 文件            class：把成绩另存为表格
  --feedback 文件夹     class：为每位学生生成一份反馈 <学生>.md
  --jobs N              class：同时批改的程序数（默认等于处理器核数）
  --seed N              hunt：随机输入的种子（默认 1）
  --save 文件           hunt：保存出错的输入

题目：frog_maze（蛙蛙迷宫）、maze（迷宫）、permutations（全排列）、knight_paths（棋盘的马）、
      tempter_of_the_bone（骨头的诱惑）、grid_tours（网格遍历）

示例：
  judge check 迷宫.cpp
  judge check main.py --problem 骨头的诱惑 --time-limit 1
  judge class 作业 --csv 成绩.csv --feedback 反馈
  judge hunt 迷宫.cpp --save failing.in"
}
