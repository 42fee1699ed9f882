//! The words that pupils, editors and school platforms put in a name, and that name nobody.
//!
//! A word that is missing here costs a question to the teacher, never a merged row.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
	/// Never a name.
	Filler,
	/// A name only where there is no other: somebody's login may be `test`.
	Generic,
	Earlier,
	Later,
}

const FILLER: &str = "homework hw luogu assignsubmission onlinetext readme notes roster marks index \
	作业 洛谷 代码 源码 源代码 程序 源程序 问题 题目 题面 试题 试卷 题解 例题 习题 练习 实验 报告 截图 图片 照片 微信 u盘 优盘 网盘 附件 提交 上交 同学 姓名 学号 \
	未命名 无标题 新建 文件 文件夹 文本 文档 压缩 压缩包 项目 工程 桌面 我的 版本 答案 标程 参考 说明 要求 名单 花名册 成绩 反馈 测试 \
	深搜 广搜 搜索 深度优先 回溯 递归 剪枝 暴力 优化 算法 解法 方法 编程 信息学 课后 课堂 今天 昨天 已交 其他 其它 完成 教案 讲义 课件 数据 样例";
const GENERIC: &str = "main src source sources code program prog solution sol answer std test tests temp tmp demo \
	untitled project console application app file files folder submission submissions assignment attempt lesson lab \
	task problem question exercise ex week day version ver my the of dfs bfs cpp py python debug release build \
	desktop qq wechat work report screenshot img image ac wa tle hdu try brute fast slow";
const EARLIER: &str = "old older backup bak draft wrong first original 旧版 旧的 备份 草稿 初稿 初版 原版 错误 错的";
const LATER: &str = "copy final new newer newest latest late fix fixed correct corrected revised updated second \
	resubmit resubmitted resubmission redo again 副本 订正 补交 迟交 晚交 重交 重做 重写 重新 修改 修正 改正 更正 改进 更新 改好 改过 \
	最终 最新 最后 终版 终稿 新版 新的 正确";

/// Any of these may be part of a Chinese name, so they count only where they stand alone.
pub const LONE_CHARACTERS: &str = "新旧改题版例后交我了的走";

/// No Chinese name ends in these.
pub const PARTICLES: &str = "的走版";

/// A number after one of these is a problem's place in the homework.
pub const PROBLEM_COUNTERS: &str = "t q p ex task problem question exercise 题 题目 例 例题 习题 练习";

pub const NUMERALS: &str = "一二三四五六七八九十";

pub struct Vocabulary {
	kinds: HashMap<&'static str, WordKind>,
	pub longest: usize,
}

impl Vocabulary {
	pub fn new() -> Vocabulary {
		let lists = [
			(FILLER, WordKind::Filler),
			(GENERIC, WordKind::Generic),
			(EARLIER, WordKind::Earlier),
			(LATER, WordKind::Later),
		];
		let kinds: HashMap<_, _> =
			lists.into_iter().flat_map(|(list, kind)| list.split_whitespace().map(move |word| (word, kind))).collect();
		Vocabulary { longest: kinds.keys().map(|word| word.len()).max().unwrap_or(0), kinds }
	}

	pub fn kind(&self, key: &str) -> Option<WordKind> {
		self.kinds.get(key).copied()
	}
}
