datasets: [{generator: {ba: {nodes: 500}}}]
indices: [ra, my_ra, closest: {power: [0.5, 1]}, core_ra, degree_sum]
