// This process's place in an MPI job, as its launcher tells it.
#pragma once

#include <optional>

#include "api/cblas/whole_number.hpp"
#include "runtime/settings.hpp"

namespace clblast::cblas {

struct Rank {
  size_t in_job;
  size_t on_machine;
};

inline std::optional<Rank> FindRank() {
  struct Launcher {
    const char* in_job;
    const char* on_machine;
  };
  // Slurm comes last: the ranks that mpirun starts inside an allocation all inherit one value of its
  // variables.
  constexpr Launcher kLaunchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"},
                                     {"PMI_RANK", "MPI_LOCALRANKID"},  // MPICH and Intel MPI
                                     {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK"},
                                     {"PALS_RANKID", "PALS_LOCAL_RANKID"},  // Cray's MPICH
                                     {"SLURM_PROCID", "SLURM_LOCALID"}};
  const auto number_in = [](const char* variable) {
    const char* value = EnvironmentVariable(variable);
    return AsWholeNumber(value != nullptr ? value : "");
  };
  for (const Launcher& launcher : kLaunchers) {
    if (const std::optional<size_t> on_machine = number_in(launcher.on_machine))
      return Rank{.in_job = number_in(launcher.in_job).value_or(*on_machine), .on_machine = *on_machine};
  }
  return std::nullopt;
}

}  // namespace clblast::cblas
