//! `judge --help`.

use super::options::Options;
use crate::base::MEBIBYTE;
use crate::model::limits::Allowance;
use crate::model::source::Language;
use crate::problems::Catalogue;

pub fn text() -> String {
	let Options { problems, seed, .. } = Options::default();
	let names = Catalogue::read(&problems, None).map(|catalogue| catalogue.names().join(", ")).unwrap_or_default();
	let (seconds, mebibytes) = (Allowance::USUAL.time.as_secs(), Allowance::USUAL.memory / MEBIBYTE);
	usage(seconds, Language::PYTHON_TIME_FACTOR, mebibytes, seed, names)
}

messages! {
	usage(seconds, factor, mebibytes, seed, problems) "\
Marks programs in C++, C, Python or Rust, and says what went wrong.

Usage:
  judge check FILE         mark one program; exit 0 if accepted, 1 if not
  judge class DIR|ZIP      mark a whole class, and print a table
  judge hunt FILE          find the smallest input that a program fails; exit 1 if there is one
  judge data DIR           make cases from std.cpp and format.txt or gen.cpp, and test them
  judge export PROBLEM...  write a package for another judge, with --format and --to
  judge term DIR           join the weeks in DIR that have been marked; no program is run
  judge PATH               does what suits it: check, hunt, class, data or term
Exit status 2 means that the work could not be judged.

Options:
  --problem NAME      the problem, if the file's name does not tell; class takes several
  --cases DIR         your own .in and .out or .ans pairs, flat or in DIR/<problem>/
  --settings FILE     the table of problems: which are set, points, limits, file names, subtasks
  --file-io           programs read <problem>.in and write <problem>.out, as at NOIP
  --time-limit S      seconds of CPU for a case ({seconds}; Python gets {factor} times as long)
  --memory-limit MIB  memory for a case ({mebibytes})
  --reveal            show the change that fixes a program, and not only its line
  --fresh             do not use remembered results
  --unconfined        run programs with all your own rights
  --lang en|zh        the language of messages (from the locale)
  --roster FILE       class, term: the pupils' names and numbers, as CSV or one a line
  --files FILE        class: the table of files, in which you correct the guesses
  --html FILE         class, check, hunt, term: write the results as a page
  --csv FILE          class, term: also write the marks for a spreadsheet
  --feedback DIR      class: write DIR/<pupil>.html and .md for each pupil, with fuller hints
                      term: write a sheet for each pupil's parents
  --ranking FILE      class: write a ranking to post
  --record FILE       class: first marks and corrections; keeps a .history beside it
  --jobs N            class: programs to mark at once (one for each core)
  --seed N            hunt: the seed of the random inputs ({seed})
  --save FILE         hunt: write the failing input
  --format NAME       export: kattis, hydro, fps or luogu
  --to DIR            export: where to write

Problems: {problems}

Examples:
  judge check maze.cpp
  judge check main.py --problem bone --time-limit 1
  judge class homework.zip --roster roster.csv --csv marks.csv --feedback feedback
  judge class homework --cases data
  judge hunt 迷宫.cpp --save failing.in
  judge hunt mine.cpp --cases knapsack
  judge export maze --format hydro --to packages" "\
批改 C++、C、Python 和 Rust 程序，并指出错在哪里。

用法：
  judge check 文件          评测一个程序；通过时退出码为 0，否则为 1
  judge class 文件夹|压缩包 批改全班作业，输出成绩表
  judge hunt 文件           寻找让程序出错的最小输入；找到时退出码为 1
  judge data 文件夹         用 std.cpp 和 format.txt 或 gen.cpp 生成测试点，并检验数据的强度
  judge export 题目...      导出供其他评测系统使用的题目包，需要 --format 和 --to
  judge term 文件夹         汇总文件夹里已批改的各周成绩，不运行程序
  judge 路径                自动选择 check、hunt、class、data 或 term
退出码为 2 表示无法评测。

选项：
  --problem 题目        从文件名看不出题目时用它指定；class 可以指定多次
  --cases 文件夹        改用自己的 .in 和 .out 或 .ans 文件，可按题目分文件夹
  --settings 文件       题目表：布置了哪些题，以及满分、时限、文件名、子任务等
  --file-io             像 NOIP 那样，程序读 <题目>.in，写 <题目>.out
  --time-limit 秒       每个测试点的 CPU 时间（默认 {seconds}；Python 为 {factor} 倍）
  --memory-limit MiB    每个测试点的内存（默认 {mebibytes}）
  --reveal              不只指出行号，还给出具体的改法
  --fresh               不使用记住的结果，全部重新评测
  --unconfined          不隔离程序，让它们拥有你的全部权限
  --lang en|zh          显示语言（默认跟随系统）
  --roster 文件         class、term：学生名单（姓名和学号），CSV 或每行一人
  --files 文件          class：文件表，可在其中更正学生、题目或手工给分
  --html 文件           class、check、hunt、term：把结果写成网页
  --csv 文件            class、term：把成绩另存为表格
  --feedback 文件夹     class：为每位学生生成一份反馈 <学生>.html 和 .md，提示更详细
                        term：为每名学生生成给家长的成绩单
  --ranking 文件        class：生成可张贴的排名
  --record 文件         class：首次成绩和订正；每个版本存在旁边的 .history 里
  --jobs N              class：同时批改的程序数（默认等于处理器核数）
  --seed N              hunt：随机输入的种子（默认 {seed}）
  --save 文件           hunt：保存出错的输入
  --format 格式         export：kattis、hydro、fps 或 luogu
  --to 文件夹           export：导出到哪里

题目：{problems}

示例：
  judge check 迷宫.cpp
  judge check main.py --problem 骨头的诱惑 --time-limit 1
  judge class 作业.zip --roster 名单.csv --csv 成绩.csv --feedback 反馈
  judge class 作业 --cases data
  judge hunt 迷宫.cpp --save failing.in
  judge export maze --format hydro --to 题目包"
}
