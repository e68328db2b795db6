#!/bin/bash
# sbatch kith.sbatch EXPERIMENT.yaml [OPTIONS]
# Submit it from a folder that every node can write. If the job is stopped, submit it again: finished cells are kept.
#SBATCH --job-name=kith
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=32
#SBATCH --mem=64G
#SBATCH --time=04:00:00
#SBATCH --requeue

# Kith may not see Slurm's limit on memory, so each rank is told four fifths of its share.
memory=$((SLURM_MEM_PER_NODE * 4 / 5 / SLURM_NTASKS_PER_NODE))MiB
mpirun --bind-to none kith-mpi run "$@" --threads "$SLURM_CPUS_PER_TASK" --memory "$memory"
