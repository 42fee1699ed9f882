//! The usual mistakes in the six problems. Each problem's own file tells how to imitate them.

causes! {
	START_NOT_MARKED [Insertion]
		"did not mark the start" "没有标记起点"
		"If the start is not marked as visited, a path can come back through it."
		"起点没有标记为已访问，路径就还能再次经过起点。"
	START_ASSUMED [Number, Name]
		"took the start to be (1, 1)" "把起点当成 (1, 1)"
		"Check that it marks (SX, SY) from the input, and searches from there."
		"请检查标记的和开始搜索的位置是不是输入给出的 (SX, SY)。"
	FINISH_BEFORE_OBSTACLE [Insertion, Order]
		"tested for the finish before the obstacle" "先判断终点、后判断障碍"
		"A finish with an obstacle on it cannot be reached." "终点上有障碍时是走不到的。"
	COLUMNS_BOUNDED_BY_ROWS [Name]
		"bounded the columns by N" "用行数 N 判断列是否越界"
		"A row goes up to N, but a column goes up to M." "行的上界是 N，列的上界应当是 M。"
	MARK_NEVER_UNDONE [Insertion, Number, Name, Operator]
		"never undid the mark" "回溯时没有消除标记"
		"Unless a cell is unmarked when the recursive call returns, later paths find it taken."
		"递归返回后不消除标记，别的路径就不能再经过这个格子。"
	ONLY_RIGHT_AND_DOWN [Number, Insertion]
		"moved only right and down" "只向右、向下走"
		"A path may also go up and left, as long as it repeats no cell." "只要不重复经过格子，也可以向上、向左走。"
	AXES_SWAPPED [Name]
		"swapped the axes" "把两个坐标轴弄反"
		"Every move raises y, which ends at n; x, which ends at m, may go either way."
		"每一步增大的是 y（终点为 n），x（终点为 m）可增可减。"
	SWAP_ORDER []
		"permuted by swapping" "用交换法生成排列"
		"Swapping gives every permutation, but not in dictionary order. At each place, try the unused digits from the smallest up."
		"交换法能生成全部排列，但不是字典序。每个位置都应从小到大尝试还没有用过的数字。"
	ARRIVES_EARLY [Operator, Insertion]
		"accepted arrival before T" "把提前到达也算作成功"
		"The door is open only at second T exactly, and the dog cannot wait."
		"门只在第 T 秒开启，小狗必须恰好那时到达，不能停留。"
	SHORTEST_PATH_ONLY []
		"tried only the shortest path" "只考虑最短路"
		"A detour may take exactly T steps, so the longer paths must be tried too."
		"绕路也可能恰好走 T 步，要用回溯把更长的路径也试一遍。"
	FLAG_KEPT [Insertion, Order]
		"kept the escaped flag from the last case" "没有在每组数据前重置成功标志"
		"Unless the flag is reset for each case, one YES makes the later answers YES."
		"每组数据开始前不重置，出现一次 YES 之后就总是 YES。"
	OFF_THE_BOARD [Operator, Number, Name, Insertion]
		"let the dog step off the board" "让小狗走到迷宫外面"
		"Check that each step is tested against N and M, with neither test out by one."
		"请检查每一步有没有用 N 和 M 判断边界，边界有没有差一。"
	NO_PARITY_PRUNE [Insertion, Operator, Number]
		"lacked the parity prune" "缺少奇偶性剪枝"
		"It is right on every case that it finishes. If T and the distance from S to D differ in parity, the answer is NO without any search."
		"按时做完的测试点都是对的。如果 T 与起点到门的距离奇偶性不同，不必搜索就知道答案是 NO。"
	SEARCHES_ON [Insertion, Operator]
		"searched on after success" "找到出口后仍继续搜索"
		"It is right on every case that it finishes. Once a way out is found, every call should return."
		"按时做完的测试点都是对的。一旦成功，每一层递归都应立即返回。"
	PRUNES_ON_EITHER_SIDE [Operator]
		"pruned when either side was blocked" "只要一侧被堵就剪枝"
		"That loses real tours. The prune must need both sides to be blocked."
		"这样会剪掉正确的路径。必须两侧都被堵才能剪枝。"
	NO_CHEAP_PRUNE [Insertion, Operator]
		"searched without a cheap prune" "缺少高效的剪枝"
		"Without one the search takes minutes. It can give up when the way ahead is blocked and both sides are free."
		"不剪枝要搜索好几分钟。前方被堵而左右两边都空着时，网格已不连通，可以立即回溯。"
}
