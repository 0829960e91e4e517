// Sharing work out over a GPU. Neighbouring work-items always take neighbouring elements, and nothing assumes
// that any of them run in step.
#include "kernels/common/scalar.cl"

#define LOCAL_ID ((int)get_local_id(0))
#define LOCAL_SIZE ((int)get_local_size(0))
#define FOR_EACH_OF_MINE(i, count) for (Index i = get_global_id(0); i < (count); i += get_global_size(0))
#define FOR_EACH_OF_OURS(i, count) for (Index i = get_group_id(0); i < (count); i += get_num_groups(0))
