package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats.go"
)

// A Status is what a worker says of itself.
type Status struct {
	arena.Worker
	ID     string // different for each worker ever started
	Format string // of the jobs that it plays
}

// A roster holds the answers to a client's calls for workers.
type roster struct {
	link  *link
	inbox string

	mutex   sync.Mutex
	workers map[string]sighting
}

type sighting struct {
	Status
	at time.Time
}

func newRoster(l *link) (*roster, error) {
	r := &roster{link: l, inbox: l.conn.NewInbox(), workers: map[string]sighting{}}
	_, err := l.conn.Subscribe(r.inbox, func(answer *nats.Msg) {
		var status Status
		if json.Unmarshal(answer.Data, &status) != nil {
			return // the server's notice that nobody is listening
		}
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.workers[status.ID] = sighting{status, time.Now()}
	})
	return r, l.explain(err)
}

// call asks every worker for its status.
func (r *roster) call() error {
	return r.link.explain(r.link.conn.PublishRequest(workersSubject, r.inbox, nil))
}

// since returns the workers that have answered since a time.
func (r *roster) since(t time.Time) []Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var workers []Status
	for _, worker := range r.workers {
		if !worker.at.Before(t) {
			workers = append(workers, worker.Status)
		}
	}
	return workers
}

// cores counts those of the workers that answered lately.
func (r *roster) cores() int {
	cores := 0
	for _, worker := range r.since(time.Now().Add(-r.link.settings.ticks(silenceTicks))) {
		cores += worker.Cores
	}
	return cores
}

// census calls the workers and gives them time to answer.
func (r *roster) census(ctx context.Context) ([]Status, error) {
	began := time.Now()
	if err := r.call(); err != nil {
		return nil, err
	}
	if err := r.link.sleep(ctx, auditTicks); err != nil {
		return nil, err
	}
	if !r.link.conn.IsConnected() {
		return nil, r.link.lost()
	}
	workers := r.since(began)
	slices.SortFunc(workers, func(a, b Status) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return workers, nil
}
