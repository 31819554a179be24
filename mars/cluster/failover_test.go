package cluster

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// A trio is three clustered servers, which grant only the manual's permissions. Its own
// rig reaches all of them. It keeps real time, as the servers' elections cannot be hurried.
type trio struct {
	*rig
	members []*rig
}

func newTrio(t *testing.T) *trio {
	c := &trio{}
	permissions := manualPermissions(t)
	// A server needs a route to start, before the others have ports. This one leads nowhere.
	nowhere := arenatest.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = nowhere.Close() })
	routes := []*url.URL{{Scheme: "nats", Host: nowhere.Addr().String()}}
	var addresses []string
	for i := range 3 {
		member := newRig(t, permissions, func(o *server.Options) {
			o.ServerName, o.Routes = fmt.Sprint("server", i), slices.Clone(routes)
			o.Cluster = server.ClusterOpts{Name: "hill", Host: "127.0.0.1", Port: server.RANDOM_PORT, PoolSize: -1}
		})
		if i == 0 {
			routes = nil
		}
		routes = append(routes, &url.URL{Scheme: "nats", Host: member.server.ClusterAddr().String()})
		addresses = append(addresses, member.settings.URL)
		c.members = append(c.members, member)
	}
	c.rig = &rig{TB: t, settings: asManualUser(Settings{URL: strings.Join(addresses, ",")})}
	fixture.Await(c, "a cluster of three", func() bool {
		return slices.ContainsFunc(c.members, func(m *rig) bool { return len(m.server.JetStreamClusterPeers()) == 3 })
	})
	return c
}

// find waits for a server to have a role, and returns it.
func (c *trio) find(has func(*server.Server) bool) *rig {
	i := -1
	fixture.Await(c, "a server with the role", func() bool {
		i = slices.IndexFunc(c.members, func(m *rig) bool { return m.server.Running() && has(m.server) })
		return i >= 0
	})
	return c.members[i]
}

func leadsStream(s *server.Server) bool {
	return s.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, streamName)
}

func leadsConsumer(s *server.Server) bool {
	return s.JetStreamIsConsumerLeader(server.DEFAULT_GLOBAL_ACCOUNT, streamName, consumerName)
}

func hasConnection(s *server.Server) bool { return s.NumClients() > 0 }

func (c *trio) play(runner *Runner, o arena.Options) {
	sameAsLocal(c, runner, o, arenatest.Stone, arenatest.Clear)
}

// playLosing stops a server once the first rounds of a match have come in.
func (c *trio) playLosing(runner *Runner, lost *rig) {
	c.play(runner, afterFirstRounds(heavy(c, 3000, 1), lost.stop))
	if lost.server.Running() {
		c.Error("the server was not stopped")
	}
}

// makeLoneQueue makes a queue of one replica, and returns its server.
func (c *trio) makeLoneQueue() *rig {
	l := c.link()
	fixture.Await(c, "a queue", func() bool {
		_, err := l.js.CreateStream(c.Context(), jetstream.StreamConfig{
			Name: streamName, Subjects: []string{jobsPrefix + "*.*"},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
		})
		return err == nil
	})
	return c.find(leadsStream)
}

// awaitReplicas waits until the stream and its consumer have current copies on both other servers.
func (c *trio) awaitReplicas() {
	copied := func(group *server.ClusterInfo) bool {
		behind := func(peer *server.PeerInfo) bool { return !peer.Current }
		return group != nil && len(group.Replicas) == 2 && !slices.ContainsFunc(group.Replicas, behind)
	}
	// Only a leader knows how far the others are.
	seenByLeader := func(leads func(*server.Server) bool) server.StreamDetail {
		info := arenatest.Must(c.find(leads).server.Jsz(&server.JSzOptions{Accounts: true, Streams: true, Consumer: true}))
		for _, account := range info.AccountDetails {
			if len(account.Streams) > 0 {
				return account.Streams[0]
			}
		}
		return server.StreamDetail{}
	}
	fixture.Await(c, "three replicas", func() bool {
		consumers := seenByLeader(leadsConsumer).Consumer
		return copied(seenByLeader(leadsStream).Cluster) && len(consumers) == 1 && copied(consumers[0].Cluster)
	})
}

func TestLosingOneServerOfThreeLosesNoRound(t *testing.T) {
	t.Parallel()
	leaderLost := func(leads func(*server.Server) bool) func(*trio) {
		return func(c *trio) {
			c.startWorker("a")
			c.awaitReplicas()
			c.playLosing(c.runner(), c.find(leads))
		}
	}
	// These mostly wait, so they all run at once, whatever -parallel says.
	var cases sync.WaitGroup
	defer cases.Wait()
	for name, scenario := range map[string]func(*trio){
		"the stream's leader":   leaderLost(leadsStream),
		"the consumer's leader": leaderLost(leadsConsumer),
		"the worker's": func(c *trio) {
			c.startWorker("a")
			lost := c.find(hasConnection)
			c.playLosing(c.runner(), lost)
		},
		"the client's": func(c *trio) {
			runner := c.runner()
			arenatest.Must(runner.connect(c.Context()))
			lost := c.find(hasConnection)
			c.startWorker("a")
			c.playLosing(runner, lost)
		},
		"the cluster's leader, before there is a queue": func(c *trio) {
			c.find((*server.Server).JetStreamIsLeader).stop()
			c.startWorker("a")
			c.play(c.runner(), heavy(c, 1000, 1))
		},
		"the only one with the queue, before a run": func(c *trio) {
			c.makeLoneQueue().stop()
			c.startWorker("a")
			c.play(c.runner(), heavy(c, 1000, 1))
		},
		"the one whose queue has been copied since": func(c *trio) {
			lost := c.makeLoneQueue()
			c.startWorker("a")
			c.awaitReplicas()
			c.playLosing(c.runner(), lost)
		},
	} {
		cases.Go(func() { t.Run(name, func(t *testing.T) { scenario(newTrio(t)) }) })
	}
}
