// The parts of a workflow, each named by its id.
export const task = (id, config = {}, members = {}) => ({ id, type: 'human-task', name: id, config, ...members });

export const wait = (id, duration) => ({ id, type: 'wait', name: id, config: { duration } });

export const action = (id, actionType, config, members = {}) => ({
  id,
  type: 'action',
  name: id,
  config: { actionType, ...config },
  ...members,
});

export const edge = (source, target, members = {}) => ({ id: `${source}-${target}`, source, target, ...members });
