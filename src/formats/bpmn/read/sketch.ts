import { hasKept } from '../kept.js';
import { bodyOf, definitionsOf, type Element, elementsIn } from '../model.js';

/** Camunda Modeler gives every new user task `zeebe:userTask` by itself. */
const FOR_AN_ENGINE = /^(?:camunda:|zeebe:(?!userTask$))/;

function isMeantToRun(element: Element): boolean {
  const owners = [
    element,
    ...definitionsOf(element),
    ...(element.loopCharacteristics ? [element.loopCharacteristics] : []),
  ];
  return owners.some((each) => {
    const settings = [
      ...Object.keys(each.$attrs ?? {}),
      ...(each.extensionElements?.values ?? []).map(({ $type }) => $type),
    ];
    const formulas = [
      each.conditionExpression,
      each.condition,
      each.loopCondition,
      each.loopCardinality,
      each.timeDuration,
      each.timeDate,
      each.timeCycle,
    ];
    return (
      Boolean(each.script ?? each.calledElement) ||
      formulas.some(bodyOf) ||
      settings.some((name) => FOR_AN_ENGINE.test(name))
    );
  });
}

/** Whether a process was drawn only to be read. Some tools mark every new one as executable, so that mark is not enough. */
export function isSketch(process: Element): boolean {
  return process.isExecutable !== true || !(hasKept(process) || elementsIn(process).some(isMeantToRun));
}
