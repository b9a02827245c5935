//go:build entt

#include "workload.h"

#include <algorithm>
#include <entt/entity/registry.hpp>
#include <string_view>
#include <vector>

namespace {

// A group listens to its pools' signals. Every other operation is faster without
// them, so each component comes in two kinds.
template <bool Signals> struct position { double x, y; };
template <bool Signals> struct velocity { double x, y; };

} // namespace

template <> struct entt::storage_type<position<false>> { using type = entt::storage<position<false>>; };
template <> struct entt::storage_type<velocity<false>> { using type = entt::storage<velocity<false>>; };

struct workload {
	virtual ~workload() = default;
	virtual double pass() = 0;
	virtual void reset() {}
	virtual size_t state(double *rows) = 0;
};

namespace {

// movers keeps its pools at hand, which saves the registry's lookup by type.
template <bool Signals> struct movers : workload {
	entt::registry registry;
	entt::storage_for_t<position<Signals>> &pos = registry.storage<position<Signals>>();
	entt::storage_for_t<velocity<Signals>> &vel = registry.storage<velocity<Signals>>();
	std::vector<entt::entity> entities;

	explicit movers(size_t n) {
		for (size_t i = 0; i < n; i++) entities.push_back(create(i));
	}

	entt::entity create(size_t i) {
		const auto e = registry.create();
		pos.emplace(e, double(int64_t(i)), 0.0);
		vel.emplace(e, 1.0, 1.0);
		return e;
	}

	size_t state(double *rows) override {
		for (auto [e, p] : pos.each()) {
			const auto v = vel.contains(e) ? vel.get(e) : velocity<Signals>{};
			for (double value : {p.x, p.y, v.x, v.y}) *rows++ = value;
		}
		return pos.size();
	}
};

// An owning group keeps both pools in one order, so the loop can take their pages as arrays.
struct iterate final : movers<true> {
	using movers::movers;
	decltype(registry.group<position<true>, velocity<true>>()) group = registry.group<position<true>, velocity<true>>();

	double pass() override {
		constexpr size_t page = entt::component_traits<position<true>>::page_size;
		for (size_t first = 0, n = group.size(); first < n; first += page) {
			auto *__restrict p = pos.raw()[first / page];
			const auto *__restrict v = vel.raw()[first / page];
			for (size_t i = 0, rows = std::min(page, n - first); i < rows; i++) {
				p[i].x += v[i].x;
				p[i].y += v[i].y;
			}
		}
		return 0;
	}
};

struct random_get final : movers<false> {
	random_get(const uint32_t *order, size_t n) : movers(n) {
		const auto created = entities;
		for (size_t i = 0; i < n; i++) entities[i] = created[order[i]];
	}

	[[gnu::flatten]] double pass() override {
		double sum = 0;
		for (const auto e : entities) {
			if (pos.contains(e)) sum += pos.get(e).x;
		}
		return sum;
	}
};

struct create_each final : movers<false> {
	explicit create_each(size_t n) : movers(n) { reset(); }

	[[gnu::flatten]] double pass() override {
		for (size_t i = 0, n = entities.size(); i < n; i++) create(i);
		return 0;
	}

	void reset() override { registry.clear(); }
};

// Like ecs.Writer.Add, it refuses a dead entity and replaces a value that is there.
struct add_remove final : movers<false> {
	explicit add_remove(size_t n) : movers(n) { vel.clear(); }

	[[gnu::flatten]] double pass() override {
		for (const auto e : entities) {
			if (vel.contains(e)) {
				vel.get(e) = {1, 1};
			} else if (registry.valid(e)) {
				vel.emplace(e, 1.0, 1.0);
			}
		}
		size_t removed = 0;
		for (const auto e : entities) removed += vel.remove(e);
		return removed;
	}
};

} // namespace

workload *workload_new(const char *op, const uint32_t *order, size_t n) {
	const std::string_view name = op;
	if (n > entt::entt_traits<entt::entity>::entity_mask) return nullptr;
	if (name == "iterate") return new iterate(n);
	if (name == "random") return new random_get(order, n);
	if (name == "create") return new create_each(n);
	if (name == "addremove") return new add_remove(n);
	return nullptr;
}

double workload_pass(workload *w) { return w->pass(); }
void workload_reset(workload *w) { w->reset(); }
size_t workload_state(workload *w, double *rows) { return w->state(rows); }
void workload_free(workload *w) { delete w; }
