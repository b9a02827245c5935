// Package entt runs the storage operations of dod/ecs's benchmarks on EnTT, a C++
// library whose headers are not part of this module.
//
// It is empty without the build tag entt. With it, the C++ compiler must find
// <entt/entity/registry.hpp>, through CGO_CXXFLAGS if need be.
package entt
