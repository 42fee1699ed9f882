time: 1s
memory: 128m
filename: apple
