#!/bin/sh
# One count as a Slurm job array. Task i writes part i to FOLDER/i.json:
#
#     sbatch --array=0-15 docker/slurm.sbatch FOLDER 16 --k full board.csv
#
# After FOLDER and the number of parts come the words for gridsolve chessboard. The number is not
# taken from the array, so that --array=3,7,12-14 can run those parts again.
#
#SBATCH --job-name=gridsolve
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --requeue
set -eu
usage="usage: sbatch --array=0-N slurm.sbatch FOLDER PARTS [FLAGS] FILE"
folder=${1:?$usage} parts=${2:?$usage} part=${SLURM_ARRAY_TASK_ID:?$usage}
shift 2

# A sixteenth is left for the processes themselves, so that a part is refused rather than killed.
memory_mb=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_PER_TASK))}
[ "$memory_mb" -eq 0 ] || export GRIDSOLVE_MEMORY_MB=$((memory_mb - memory_mb / 16))

mkdir -p "$folder"
exec gridsolve chessboard --parts "$parts" --part "$part" --threads "$SLURM_CPUS_PER_TASK" \
    --timeout-ms none --progress "$@" >"$folder/$part.json"
