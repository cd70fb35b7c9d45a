# en.yaml explains the keys.
# A verb has two characters.
acts_if_first: [打开, 点击, 选择, 输入, 填写, 搜索, 提交, 发送, 回复, 添加, 加入, 购买, 预订, 下载, 上传, 保存, 删除, 关闭, 取消]
looks_if_first: [找到, 查找, 查看, 阅读, 比较, 告诉]
then_unspaced: [然后, 接着, 并且]

summary: [总结, 摘要]

remember: ['请?记住[，,：:]?']
preference: ['我(更|不)?喜欢', 我总是, 我住在]
kept: [我会记住的。]
secret: [其中含有机密，所以没有存入记忆。]

pointing: [这, 那]

day: [天]
week: ['个?(周|星期)']
month: ['个?月']
quarter: ['个?季度']
year: [年]
today: [今天, 今日]
yesterday: [昨天, 昨日]
before_yesterday: [前天]
tomorrow: [明天]
after_tomorrow: [后天]
this_unit: ['[本这今]{unit}']
last_unit: ['[上去]{unit}']
next_unit: ['[下明]{unit}']
units_ago: ['{n} ?{unit}前']
units_ahead: ['{n} ?{unit}后']
units_until_now: ['(最近|过去) ?{n} ?{unit}']
