// Package cluster plays rounds on many machines, through NATS JetStream.
//
// A [Runner] cuts work into jobs and keeps a few for each core in one work queue.
// [Serve] takes jobs from the queue, and JetStream hands a job out again if its
// worker falls silent. Three rules make the rest safe:
//
//   - A worker sends results to the client as requests, and acknowledges a job
//     only when the client has confirmed them all. If nobody answers, the client
//     has stopped or gone, and the worker drops the job.
//   - The client knows the next round it needs of each batch, and ignores any
//     other. So a job may be played twice.
//   - The client queues again any unfinished job that is neither in the queue nor
//     being played. So the server may lose or expire anything.
//
// Among clustered servers the queue has three replicas, so that it outlasts any one
// of them. A queue that is out of reach all the same is deleted and made again.
package cluster
