import { fillDemo } from '../demo/fillDemo.ts';
import { startTestStore } from '../electron/testing/testStore.ts';
import { startWebMock } from '../electron/testing/webMock.ts';
import { agentOf } from '../electron/testing/writes.ts';
import { chooseTool, consoleOf } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, smallScreenshot, test } from './fixtures.ts';

test('the owner allows a host from its refusal, approves a send, and removes the host @full', async ({
  page,
  openWindow,
}) => {
  using mock = await startWebMock();
  await using shop = await startTestStore({ config: { COURIER_KEY: 'sample-key' } });
  await fillDemo(shop.store, { goods: 5 });
  const php = `function CmdBook() {
    file_get_contents('${mock.url}/tariffs/' . COURIER_KEY . '?city=Lviv');
    curl_setopt_array($curl = curl_init('${mock.url}/parcels'), [CURLOPT_POSTFIELDS => json_encode(['key' => COURIER_KEY, 'kg' => 2]), CURLOPT_RETURNTRANSFER => 1]);
    return ['result' => curl_exec($curl) !== false, 'message' => 'Booked'];
  }`;
  await shop.addTool('sample_agent_parcel', { name: 'Sample parcels', commands: { CmdBook: {} }, php });
  const call = { unit: 'SAMPLE_AGENT_PARCEL', command: 'CmdBook' };
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const requests = page.getByRole('list', { name: 'Requests to the web' });
  const shoot = async (name: string) => {
    await screenshots(page, name);
    await smallScreenshot(page, name);
  };

  await openWindow(shop);
  await chooseTool(page, 'Sample parcels');
  const pane = consoleOf(page);
  await pane.rehearse();
  await pane.tab('Web');
  await expect(requests).toContainText(`${mock.host} was not allowed`);
  await expect(page.getByRole('button', { name: /1 warning/ })).toBeVisible();
  await shoot('web-refused');
  await button(`Allow ${mock.host}…`).click();
  await button('Allow').click();
  await expect(button(`Allow ${mock.host}…`)).toBeHidden();
  await expect(page.getByRole('button', { name: /1 warning/ })).toBeHidden();

  await agentOf(shop).call('tools.run', call);
  await goTo(page, 'Waiting');
  await page.getByRole('list', { name: 'Waiting' }).getByRole('button').last().click();
  await expect(requests).toContainText(/tariffs\/•••\?city=Lviv.*Answer 200.*POST.*Not sent.*"•••","kg":2/);
  await shoot('web-waiting');
  await button('Approve and run').click();
  await button('Show in Activity').click();
  await expect(requests).toContainText(/earlier answer.*POST.*Sent · Answer 200/);
  expect(mock.received.map(({ method }) => method)).toEqual(['GET', 'POST']);
  await shoot('web-activity');

  await agentOf(shop).call('proposals.propose', {
    unit: call.unit,
    php: `<?php namespace ${call.unit}; ${php.replace(`${mock.url}/parcels`, 'https://courier.example/')}`,
  });
  await goTo(page, 'Waiting');
  await page
    .getByRole('list', { name: 'Waiting' })
    .getByRole('button', { name: /Sample parcels/ })
    .first()
    .click();
  await expect(page.getByRole('region', { name: 'The request' })).toContainText(`${mock.host}: allowed`);
  await shoot('web-proposal');

  await goTo(page, 'Access');
  await page.getByRole('tab', { name: 'Web' }).click();
  await button('Allow a host…').click();
  await page.getByRole('combobox', { name: 'Tool' }).fill('Sample par');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Host' }).fill('https://Courier.example/v2');
  await screenshots(page, 'web-add');
  await button('Allow').click();
  const sends = page.getByRole('checkbox', { name: 'courier.example: Sends without asking' });
  await sends.click();
  await expect(sends).toBeChecked();
  await shoot('web-hosts');
  await expectAccessible(page);
  await button(`Remove ${mock.host}`).click();
  await expect
    .poll(async () => (await shop.owner.call('web.list', {})).filter(({ unit }) => unit === call.unit))
    .toEqual([{ unit: call.unit, host: 'courier.example', maySend: true }]);

  // It sends unasked, is held by the row limit, and loses its host before it is approved.
  const late = { unit: 'SAMPLE_AGENT_LABEL', command: 'CmdBook' };
  const write = "MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_store SET price = price + 1')";
  await shop.addTool('sample_agent_label', { commands: { CmdBook: {} }, php: php.replace("'Booked'", write) });
  await shop.owner.call('web.allow', { unit: late.unit, host: mock.host, maySend: true });
  await shop.owner.call('guards.set', { maxRows: 1 });
  await agentOf(shop).call('tools.run', late);
  await shop.owner.call('web.deny', { unit: late.unit, host: mock.host });
  await goTo(page, 'Waiting');
  await page.getByRole('list', { name: 'Waiting' }).getByRole('button', { name: /label/i }).click();
  await button('Approve and run').click();
  await expect(page.getByRole('region', { name: 'The request' })).toContainText(/Nothing was changed.*POST.*Sent/);
  await shoot('web-sent-early');
});
