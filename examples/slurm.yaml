# For --scheduler. Every key but `cluster` goes to dask-jobqueue's SLURMCluster, or with `cluster: sge` to SGECluster.
cluster: slurm
queue: short
cores: 4 # of each queued job, which then runs four workers
memory: 8GB # of each queued job
walltime: "02:00:00"
