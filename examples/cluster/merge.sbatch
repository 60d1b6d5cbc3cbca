#!/bin/sh
#SBATCH --job-name=kreski-merge
# The job that slurm.sh submits to follow the shards.
set -eu
"$KRESKI" merge "$RUN"/*.part --out "$RUN/proof.cert" --threads "$SLURM_CPUS_PER_TASK"
# Merge checked the proof on its way to the disk. This checks what the disk holds.
"$KRESKI" check "$RUN/proof.cert" --threads "$SLURM_CPUS_PER_TASK"
