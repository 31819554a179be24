package script

import "github.com/corebook/corebook/script/internal/api"

func (h *Host) experimentsAPI() []api.Section { return nil }
