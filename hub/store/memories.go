package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/act"
	"errand/search"
)

// MemoryList announces a change to a person's memories or to their settings for them.
const MemoryList = "memories"

const memoriesAtOnce = 50 // the driver binds a statement's values in quadratic time

// Memories returns the selected memories, the last written first.
func (s *Store) Memories(ctx context.Context, ownerID string, selection search.Selection) ([]search.Memory, error) {
	if selection.IDs != nil {
		return all[search.Memory](ownedAmong(s.read(ctx), ownerID).Where("id IN ?", selection.IDs).Order("id DESC"))
	}
	query := owned(s.read(ctx), ownerID).Where(&search.Memory{Type: selection.Type, RepeatKey: selection.RepeatKey})
	if selection.Site != "" {
		site := strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(selection.Site)
		var lists []string // asked for apart, since SQLite takes their index only when it sees how few they are
		err := owned(s.read(ctx).Table("memory_sites"), ownerID).
			Where("sites LIKE ? ESCAPE '!' OR sites LIKE ? ESCAPE '!'", `%"`+site+`"%`, `%.`+site+`"%`).Pluck("sites", &lists).Error
		if err != nil || len(lists) == 0 {
			return nil, err
		}
		query = query.Where("sites IN ?", lists)
	}
	if !selection.ExpiredBefore.IsZero() {
		query = query.Where("stored_at < ? AND NOT pinned", selection.ExpiredBefore)
	}
	return all[search.Memory](query.Order("updated_at DESC, id DESC").Offset(selection.Offset).Limit(cmp.Or(selection.Limit, -1)))
}

// ChangeMemories saves some memories and removes others.
func (s *Store) ChangeMemories(ctx context.Context, ownerID string, saved []*search.Memory, removedIDs []string) error {
	gone := slices.Clone(removedIDs) // a rewritten row is removed too, and its vector with it
	for _, memory := range saved {
		if memory.ID != "" {
			gone = append(gone, memory.ID)
		} else {
			memory.ID = act.NewID()
		}
	}
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		for _, id := range gone {
			if err := countSites(tx, ownerID, -1, id); err != nil {
				return err
			}
			if err := tx.Exec("DELETE FROM memories WHERE id = ? AND owner_id = ?", id, ownerID).Error; err != nil {
				return err
			}
		}
		for batch := range slices.Chunk(saved, memoriesAtOnce) {
			if err := tx.Create(batch).Error; err != nil {
				return err
			}
			ids := make([]string, len(batch))
			for i, memory := range batch {
				ids[i] = memory.ID
			}
			if err := countSites(tx, ownerID, +1, ids...); err != nil {
				return err
			}
		}
		if len(gone) > 0 { // a forgotten site must leave no trace
			if err := tx.Exec("DELETE FROM memory_sites WHERE owner_id = ? AND size = 0", ownerID).Error; err != nil {
				return err
			}
		}
		return listChanged(tx, ownerID, MemoryList)
	})
}

// countSites adds stored memories to the counts of their sites, or takes them off.
func countSites(tx *gorm.DB, ownerID string, sign int, ids ...string) error {
	return tx.Exec(`INSERT INTO memory_sites AS counted (owner_id, sites, size)
		SELECT owner_id, sites, count(*) * ? FROM memories WHERE `+unindexed("owner_id")+` = ? AND id IN ? GROUP BY owner_id, sites
		ON CONFLICT (owner_id, sites) DO UPDATE SET size = counted.size + excluded.size`, sign, ownerID, ids).Error
}

// MemoryVersions lists everybody's memories.
func (s *Store) MemoryVersions(ctx context.Context) ([]search.Version, error) {
	return all[search.Version](s.read(ctx).Model(&search.Memory{}))
}

// MemoryOwners lists the people who have memories.
func (s *Store) MemoryOwners(ctx context.Context) (ids []string, err error) {
	err = s.read(ctx).Model(&User{}).Where("EXISTS (SELECT 1 FROM memories WHERE owner_id = users.id)").Pluck("id", &ids).Error
	return ids, err
}

// MemorySite is a host that memories came from.
type MemorySite struct {
	Site     string `json:"site"`
	Memories int    `json:"memories"`
}

// MemorySites lists the hosts that a person's memories came from, by name.
func (s *Store) MemorySites(ctx context.Context, ownerID string) ([]MemorySite, error) {
	type group struct {
		Sites []string `gorm:"serializer:json"`
		Size  int
	}
	groups, err := all[group](owned(s.read(ctx), ownerID).Table("memory_sites").Select("sites, size"))
	counts := map[string]int{}
	for _, g := range groups {
		for _, site := range g.Sites {
			counts[site] += g.Size
		}
	}
	var sites []MemorySite
	for _, site := range slices.Sorted(maps.Keys(counts)) {
		sites = append(sites, MemorySite{site, counts[site]})
	}
	return sites, err
}

type memorySettings struct {
	OwnerID  string                `gorm:"primaryKey"`
	Settings search.MemorySettings `gorm:"serializer:json"`
}

func memorySettingsOf(db *gorm.DB, ownerID string) (search.MemorySettings, error) {
	rows, err := all[memorySettings](owned(db, ownerID))
	if len(rows) == 0 {
		return search.DefaultSettings(), err
	}
	return rows[0].Settings, err
}

// MemorySettings returns a person's choices for their memory.
func (s *Store) MemorySettings(ctx context.Context, ownerID string) (search.MemorySettings, error) {
	return memorySettingsOf(s.read(ctx), ownerID)
}

// ChangeMemorySettings applies a change to them, and returns the result.
func (s *Store) ChangeMemorySettings(ctx context.Context, ownerID string, change func(*search.MemorySettings)) (settings search.MemorySettings, err error) {
	err = s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if settings, err = memorySettingsOf(tx, ownerID); err != nil {
			return err
		}
		change(&settings)
		if err := tx.Save(&memorySettings{ownerID, settings}).Error; err != nil {
			return err
		}
		return listChanged(tx, ownerID, MemoryList)
	})
	return settings, err
}

const (
	tracesTable = "preference_traces"
	maxTraces   = 1000
)

// Traces returns the latest traces of a person's forgotten preferences.
func (s *Store) Traces(ctx context.Context, ownerID string) ([]search.Trace, error) {
	return all[search.Trace](owned(s.read(ctx).Table(tracesTable), ownerID).Order("forgotten_at DESC").Limit(maxTraces))
}

// ChangeTraces saves some traces and removes others.
func (s *Store) ChangeTraces(ctx context.Context, ownerID string, saved []search.Trace, removedKeys []string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		for _, key := range removedKeys {
			if err := tx.Exec("DELETE FROM "+tracesTable+" WHERE owner_id = ? AND repeat_key = ?", ownerID, key).Error; err != nil {
				return err
			}
		}
		for _, trace := range saved {
			if err := tx.Table(tracesTable).Clauses(clause.OnConflict{UpdateAll: true}).Create(&trace).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

type memoryVector struct {
	MemoryID string `gorm:"primaryKey"`
	OwnerID  string
	Model    string
	Data     []byte
}

// Vectors returns a person's vectors of one model.
func (s *Store) Vectors(ctx context.Context, ownerID, model string) ([]search.Vector, error) {
	return all[search.Vector](s.read(ctx).Table("memory_vectors v").Select("memory_id, type, sites, data").
		Joins("JOIN memories ON memories.id = memory_id").Where("v.owner_id = ? AND model = ?", ownerID, model))
}

// Unembedded returns memories that have no vector of that model, the newest first.
func (s *Store) Unembedded(ctx context.Context, ownerID, model string, limit int) ([]search.Memory, error) {
	return all[search.Memory](owned(s.read(ctx), ownerID).Order("updated_at DESC").Limit(limit).
		Where("NOT EXISTS (SELECT 1 FROM memory_vectors WHERE memory_id = memories.id AND model = ?)", model))
}

// SaveVectors stores vectors in place of their memories' older ones.
func (s *Store) SaveVectors(ctx context.Context, ownerID, model string, vectors []search.Vector) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		for _, v := range vectors {
			if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&memoryVector{v.MemoryID, ownerID, model, v.Data}).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
