package script

import "github.com/corebook/corebook/script/internal/api"

func (h *Host) watchingAPI() []api.Section { return nil }
